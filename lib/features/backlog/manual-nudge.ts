// The Nudge button: a preview, and then the nudge that was previewed. The interval and working hours do not apply.

import { announceChange } from '@/lib/core/messaging/send';
import type { Outbox } from '@/lib/core/outbox/outbox';
import { withKeepAlive } from '@/lib/core/utils/keep-alive';
import { HOUR, isWithin } from '@/lib/core/utils/time';
import { findContacts } from './contacts';
import { saveCounts } from './counts';
import { deliverNudge, waitForSendInterval } from './deliver';
import { updateHistories } from './nudge-store';
import type { NudgePreview, NudgeRequest, NudgeResult } from './nudge-types';
import { withBacklogOutbox } from './outbox';
import { refetchPulls } from './pull-records';
import { isUnsettled } from './rules/failed-deliveries';
import { nudgeComment, nudgeMessage } from './rules/messages';
import { findColleagueComment, type Nudge, nextNudgeNumber } from './rules/nudges';
import { destinationOf, isUnmatched, type Person, personOn } from './rules/routes';
import { type BacklogItem, nudgeRecipientsOf } from './rules/rows';
import type { BacklogSnapshot } from './snapshot-types';
import { readBacklog } from './state';

export async function sendManualNudge(request: NudgeRequest): Promise<NudgeResult> {
  try {
    return await withKeepAlive(() => withBacklogOutbox((outbox) => previewOrSend(request, outbox)));
  } finally {
    announceChange();
  }
}

const recipientsOf = ({ pull }: BacklogItem): Person[] =>
  nudgeRecipientsOf(pull).map((actor) => personOn(pull.repository, actor));

/** Sends only if `approved` is the hash of the preview as it would be now. Otherwise it returns that preview. */
async function previewOrSend({ pull: key, channel, approved }: NudgeRequest, outbox: Outbox): Promise<NudgeResult> {
  const readRow = async (): Promise<{ snapshot: BacklogSnapshot; row: BacklogItem | undefined }> => {
    const state = await readBacklog(outbox.records);
    await saveCounts(state);
    return { snapshot: state.snapshot, row: state.rows.find((each) => each.key === key) };
  };
  let { snapshot, row } = await readRow();
  if (!row) return { state: 'closed' };
  const openKeys = await refetchPulls([row.pull], snapshot);
  ({ snapshot, row } = await readRow());
  if (row && !approved && (await findContacts(recipientsOf(row), channel, snapshot, { retryMissing: true })))
    ({ snapshot, row } = await readRow());

  if (!row) return { state: 'closed' };
  if (!openKeys.has(key) || row.pull.provisional) return { state: 'unread', problem: row.pull.problem ?? null };
  const colleague = channel === 'comment' && findColleagueComment(row, snapshot);
  if (colleague) return { state: 'colleague', handle: colleague.author?.handle ?? null };
  if (row.failedDeliveries.some((record) => record.about.kind === 'nudge' && isUnsettled(record)))
    return { state: 'unsettled' };

  const nudges = nudgesFor(row, channel, snapshot);
  const preview = previewOf(row, nudges, channel, snapshot);
  if (approved !== preview.previewHash || !nudges.length) return { state: 'preview', ...preview };
  if (channel === 'manual') {
    // The page has copied the text. Nothing shows that the text reached anybody, so it is not counted.
    await updateHistories([key], () => ({ copiedAt: Date.now() }));
    return { state: 'sent' };
  }
  for (const [index, nudge] of nudges.entries()) {
    if (index) await waitForSendInterval();
    await deliverNudge(outbox, nudge, snapshot, { byHand: true });
  }
  return { state: 'sent' };
}

/**
 * Returns the nudges to send. If a recent nudge reached only some of its recipients, it is sent to the rest under the
 * same number, in place of a new nudge to everyone.
 */
function nudgesFor(row: BacklogItem, channel: NudgeRequest['channel'], snapshot: BacklogSnapshot): Nudge[] {
  const nudge = (to: Person[], number: number): Nudge => ({
    id: `nudge-by-hand|${channel}|${row.key}|${number}|${to.map(({ id }) => id)}`,
    channel,
    to,
    pulls: [{ row, number }],
  });
  const people = recipientsOf(row);
  if (channel === 'comment' || channel === 'manual') return people.length ? [nudge(people, nextNudgeNumber(row))] : [];

  const { count, nudgedAt, reached = [] } = row.history;
  const reachable = people.filter((person) => destinationOf(person, channel, snapshot) !== undefined);
  const missed = reachable.filter(({ key }) => !reached.includes(key));
  const isUnfinished =
    missed.length > 0 &&
    people.some(({ key }) => reached.includes(key)) &&
    isWithin(snapshot.settings.backlog.intervalHours * HOUR, nudgedAt, Date.now());
  return isUnfinished
    ? missed.map((person) => nudge([person], count))
    : reachable.map((person) => nudge([person], nextNudgeNumber(row)));
}

function previewOf(
  row: BacklogItem,
  nudges: Nudge[],
  channel: NudgeRequest['channel'],
  snapshot: BacklogSnapshot,
): NudgePreview {
  const { language } = snapshot.settings.backlog;
  const destinations = nudges.map(({ to }) => (to[0] && destinationOf(to[0], channel, snapshot)) ?? '');
  const isLeftOut = ({ key }: Person): boolean => !nudges.some(({ to }) => to.some((each) => each.key === key));
  return {
    previewHash: JSON.stringify([nudges.map(({ id }) => id), destinations, row.pull.turn.of, row.pull.title, language]),
    parts: nudges.map((nudge, index) =>
      channel === 'comment'
        ? {
            comment: nudgeComment(row, nextNudgeNumber(row), language, ({ handle }) => `@${handle}`),
            replaces: row.pull.nudgeComments.some(({ hasReplies }) => !hasReplies),
          }
        : { to: destinations[index] ?? '', message: nudgeMessage(nudge, snapshot) },
    ),
    alreadyNudged: recipientsOf(row).flatMap((person) =>
      isLeftOut(person) && destinationOf(person, channel, snapshot) !== undefined ? person.handle : [],
    ),
    unmatched: recipientsOf(row).filter((person) => isUnmatched(person, channel, snapshot)),
  };
}
