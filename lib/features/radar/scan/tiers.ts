// How often a pull request is read again even though the listing shows no change to it. That is needed because
// resolving a thread does not show in a listing.

import type { Instant, PullRequest } from '@/lib/core/types/conversation';
import { DAY, MINUTE } from '@/lib/core/utils/time';
import type { JudgedPull } from '@/lib/features/radar/types';

/** A pull request counts as active for this long after its latest activity. */
const ACTIVE_PERIOD_MS = DAY;
/** The longest that a pull request may go unread. The docs promise 15 minutes, less some time for alarms and reads. */
export const MAX_UNREAD_MS = 14.5 * MINUTE;

export interface Timing {
  now: Instant;
  scanMinutes: number;
  /** The user has asked for every conversation to be read. */
  everything: boolean;
  /** The start of the interrupted scan that this scan resumes. */
  resumedFrom: Instant | null;
}

/**
 * A pull request with an open request is read by every scan, one that was active in the last day by every second scan,
 * and any other by the last scan before `MAX_UNREAD_MS` runs out. A promise or a sent request counts as an open request
 * only while its pull request is active, since an abandoned one would otherwise be read by every scan for months.
 */
export function isDue(stored: JudgedPull, { now, scanMinutes, everything, resumedFrom }: Timing): boolean {
  const interval = scanMinutes * MINUTE;
  const unreadFor = now - stored.readAt;
  if (unreadFor < 0 || unreadFor > MAX_UNREAD_MS) return true;
  if (resumedFrom !== null && stored.readAt > resumedFrom) return false;
  if (everything || hasOpenRequest(stored) || unreadFor + interval > MAX_UNREAD_MS) return true;
  if (now - (stored.activeAt ?? now) >= ACTIVE_PERIOD_MS) return false;
  // The threshold lies between one interval and two, so that an alarm that is a little early or late makes no difference.
  return hasOpenOwnComment(stored) || unreadFor > 1.5 * interval;
}

/**
 * Returns the ids of the repositories that this scan need not list. On a forge that needs a request for each
 * repository, those with no open pull request take turns: each scan lists an equal share, so that all are listed within
 * `MAX_UNREAD_MS`. `listedAt` says when each of them was last listed.
 */
export function skippableRepositories(
  listedAt: Record<string, Instant>,
  { now, scanMinutes, everything }: Timing,
): string[] {
  const interval = scanMinutes * MINUTE;
  const all = Object.entries(listedAt).sort(([, a], [, b]) => a - b);
  const scansPerRound = Math.max(1, Math.floor(MAX_UNREAD_MS / interval));
  const share = everything ? all.length : Math.ceil(all.length / scansPerRound);
  return all.slice(share).flatMap(([id, at]) => (at <= now && now - at + interval <= MAX_UNREAD_MS ? id : []));
}

export function hasOpenRequest({ verdict }: JudgedPull): boolean {
  return verdict.requests.some(({ closure }) => !closure);
}

/** Whether the user has promised something on a pull request, or waits for an answer there. */
export function hasOpenOwnComment({ verdict }: JudgedPull): boolean {
  return verdict.promises !== undefined || (verdict.sentRequests ?? []).some(({ answer }) => !answer);
}

/**
 * The time of the latest activity on a pull request. Resolving a request may leave no timestamp, so if one was open at
 * the previous read, the time of that read counts as activity too.
 */
export function lastActivity(pull: PullRequest, last: JudgedPull | undefined): Instant {
  const comments = [...pull.comments, ...pull.reviews, ...pull.threads.flatMap((thread) => thread.comments)];
  return Math.max(
    pull.createdAt,
    pull.revision?.settledAt ?? 0,
    ...comments.map(({ sentAt, editedAt }) => editedAt ?? sentAt),
    ...(pull.pushes ?? []).map(({ at }) => at),
    last && hasOpenRequest(last) ? last.readAt : (last?.activeAt ?? 0),
  );
}
