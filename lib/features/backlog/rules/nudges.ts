// Which automatic nudges are due.

import { isOwnComment } from '@/lib/core/comment-markers';
import type { Instant, Key } from '@/lib/core/types/conversation';
import { HOUR, isWithin, MINUTE } from '@/lib/core/utils/time';
import type { BacklogRecord } from '@/lib/features/backlog/outbox';
import type { BacklogSnapshot } from '@/lib/features/backlog/snapshot-types';
import type { NudgeChannel, NudgeComment } from '@/lib/features/backlog/types';
import { isWorkingTime } from './age';
import { backlogRecordsIn, isInCooldown, isRateLimited, isUnsettled } from './failed-deliveries';
import { contactFieldFor, contactOf, destinationOf, type Person } from './routes';
import { type BacklogItem, pendingReviewersIn, reviewersOf } from './rows';
import { ruleFor } from './scope';

/** A read that began sooner than this after a post may not show it yet. */
const MAX_COMMENT_DELAY_MS = MINUTE;

/** One message to one person, or one comment on one pull request. */
export interface Nudge {
  /** The id stays the same until the nudge has been sent. */
  id: string;
  channel: NudgeChannel;
  to: Person[];
  /** `number` counts the nudges about that pull request, including this one. */
  pulls: { row: BacklogItem; number: number }[];
}

/** The pull request's one nudge comment, if it is somebody else's. */
export function findColleagueComment(
  { pull }: BacklogItem,
  snapshot: Pick<BacklogSnapshot, 'accounts'>,
): NudgeComment | undefined {
  const [first] = pull.nudgeComments;
  return first && !isOwnComment(first, pull.repository.host, snapshot) ? first : undefined;
}

/** The number in the nudge comment is considered too, since it includes nudges from the user's other browsers. */
export function nextNudgeNumber({ history, pull }: BacklogItem): number {
  return Math.max(history.count, ...pull.nudgeComments.map(({ number }) => number)) + 1;
}

/** When each person was last nudged. A send with an unknown outcome counts, since it may have reached them. */
export function lastNudgeTimes({ nudgedAt, outbox }: BacklogSnapshot): Record<Key, Instant> {
  const last = { ...nudgedAt };
  for (const { about, startedAt } of backlogRecordsIn(outbox).filter(isUnsettled))
    if (about.kind === 'nudge') for (const { key } of about.to) last[key] = Math.max(last[key] ?? 0, startedAt);
  return last;
}

/** Whether automatic nudges apply to this pull request, whatever the hour. */
export function isOverdue({ pull, severity, exemption, stale }: BacklogItem, { settings }: BacklogSnapshot): boolean {
  return (
    severity !== 'info' &&
    !exemption &&
    !stale &&
    reviewersOf(pull).length > 0 &&
    ruleFor(pull.repository, settings.backlog) === 'automatic'
  );
}

export function dueNudges(
  rows: BacklogItem[],
  snapshot: BacklogSnapshot,
  now: Instant,
  nudgeTimes = lastNudgeTimes(snapshot),
): Nudge[] {
  const { backlog } = snapshot.settings;
  const { channel } = backlog;
  if (channel === 'manual' || !isWorkingTime(backlog, now)) return [];
  const isRecent = (at: Instant | undefined): boolean => isWithin(backlog.intervalHours * HOUR, at, now);
  const overdue = rows.filter((row) => isOverdue(row, snapshot) && !row.pull.provisional);
  const nudges = (channel === 'comment' ? dueComments : dueMessages)(overdue, snapshot, nudgeTimes, isRecent);

  const mustWait = createMustWait(channel, rows, snapshot, now);
  return nudges.filter((nudge) => !mustWait(nudge));
}

/** Returns a predicate for the nudges that must wait because an earlier send was refused or is unsettled. */
function createMustWait(
  channel: NudgeChannel,
  rows: BacklogItem[],
  snapshot: BacklogSnapshot,
  now: Instant,
): (nudge: Nudge) => boolean {
  const records = backlogRecordsIn(snapshot.outbox);
  const waitingIds = new Set(
    records.flatMap((record) => (isInCooldown(record, now) || isUnsettled(record) ? record.id : [])),
  );
  // A rate limit applies to one forge's host for comments, and otherwise to the whole service. A person's key is
  // `host|id`.
  const pauseScopeOf = (person: { key: Key } | undefined) => (channel === 'comment' ? person?.key.split('|')[0] : '');
  const pausedScopes = records
    .filter((record) => isRateLimited(record, now))
    .flatMap(({ about }) => (about.kind === 'nudge' && about.channel === channel ? [pauseScopeOf(about.to[0])] : []));
  // After a refusal because the token cannot write, the repository's other refused pull requests wait for that cooldown
  // too, so that they are not all retried.
  const readOnlyRefusalOf = ({ failedDeliveries }: BacklogItem): BacklogRecord | undefined =>
    failedDeliveries.find((record) => record.state === 'refused' && record.cause === 'read-only');
  const readOnlyUrls = new Set(
    rows.flatMap((row) => {
      const refusal = channel === 'comment' && readOnlyRefusalOf(row);
      return refusal && isInCooldown(refusal, now) ? row.pull.repository.url : [];
    }),
  );
  const isReadOnly = ({ row }: Nudge['pulls'][number]): boolean =>
    readOnlyUrls.has(row.pull.repository.url) && Boolean(readOnlyRefusalOf(row));
  return ({ id, to, pulls }) =>
    waitingIds.has(id) || pausedScopes.includes(pauseScopeOf(to[0])) || pulls.some(isReadOnly);
}

type FindDue = (
  rows: BacklogItem[],
  snapshot: BacklogSnapshot,
  nudgeTimes: Record<Key, Instant>,
  isRecent: (at: Instant | undefined) => boolean,
) => Nudge[];

/** Groups the pull requests into one message for each address, so that somebody on two forges gets only one. */
const dueMessages: FindDue = (rows, snapshot, nudgeTimes, isRecent) => {
  const { channel } = snapshot.settings.backlog;
  const byAddress = new Map<string, Omit<Nudge, 'id'>>();
  for (const row of rows) {
    for (const person of pendingReviewersIn([row])) {
      if (destinationOf(person, channel, snapshot) === undefined) continue;
      const field = contactFieldFor(channel);
      const address = (field && contactOf(person, snapshot)[field].toLowerCase()) || person.key;
      const nudge = byAddress.get(address) ?? { channel, to: [], pulls: [] };
      if (!nudge.to.some(({ key }) => key === person.key)) nudge.to.push(person);
      if (nudge.pulls.at(-1)?.row !== row) nudge.pulls.push({ row, number: nextNudgeNumber(row) });
      byAddress.set(address, nudge);
    }
  }
  return [...byAddress].flatMap(([address, nudge]) => {
    const times = nudge.to.map(({ key }) => nudgeTimes[key]);
    const since = Math.max(0, ...times.map((time) => time ?? 0));
    return times.some(isRecent) ? [] : { ...nudge, id: `nudge|${channel}|${address}|${since}` };
  });
};

const dueComments: FindDue = (rows, snapshot, nudgeTimes, isRecent) =>
  rows
    .flatMap((row): Nudge[] => {
      const { key, pull, history, failedDeliveries } = row;
      const hasOwnComment = pull.nudgeComments.some((comment) => isOwnComment(comment, pull.repository.host, snapshot));
      if (findColleagueComment(row, snapshot) && !hasOwnComment) return [];
      const [unsettled] = failedDeliveries.filter((record) => record.channel === 'comment' && isUnsettled(record));
      if (isRecent(unsettled?.startedAt)) return [];
      // A nudge comment that somebody has deleted is posted again without waiting for the interval.
      const wasDeleted = !hasOwnComment && pull.readAt > (history.commentedAt ?? Infinity) + MAX_COMMENT_DELAY_MS;
      // Only the reviewers who are due are notified. Otherwise those who share pull requests could postpone each other
      // for ever.
      const to = pendingReviewersIn([row]).filter((person) => wasDeleted || !isRecent(nudgeTimes[person.key]));
      if (!to.length || (!wasDeleted && isRecent(history.nudgedAt))) return [];
      const id = `nudge|comment|${key}|${Math.max(history.nudgedAt ?? 0, unsettled?.startedAt ?? 0)}`;
      return [{ id, channel: 'comment', to, pulls: [{ row, number: nextNudgeNumber(row) }] }];
    })
    // The least recently nudged come first, so that an interrupted run is continued by the next.
    .sort((a, b) => (a.pulls[0]?.row.history.nudgedAt ?? 0) - (b.pulls[0]?.row.history.nudgedAt ?? 0));
