import type { Instant, PullRef } from '../model/conversation';
import type { Problem } from '../model/problem';
import type { Listing } from '../model/reader';
import type { JudgedPull, Snapshot } from '../model/records';
import { awaitingIn, concerns, isFollowed } from '../report/scope';

/** No conversation goes unread for longer than this plus one interval. */
const REREAD_AFTER = 12 * 60_000;
/** How long a pull request that was only opened is remembered. */
const KEEP_OPENED = 24 * 60 * 60_000;

/** A rate limit that has not ended. It is stored with the scan, so the wait outlives the worker. */
export function rateLimitOn(host: string, { scan }: Snapshot, now: Instant): Problem | undefined {
  return scan?.finished?.problems.find(
    (each) => each.cause === 'rate-limited' && each.host === host && (each.at ?? 0) > now,
  );
}

/** Stored pull requests whose repository or account has gone, and opened ones that have not been opened since. */
export function leftovers(snapshot: Snapshot, now: Instant): JudgedPull[] {
  return snapshot.pulls.filter((pull) =>
    pull.tracked
      ? !isFollowed(pull, snapshot)
      : now - pull.readAt > KEEP_OPENED || !snapshot.accounts.some(({ host }) => host === pull.repository.host),
  );
}

/**
 * What to read and what to forget, given a fresh listing. A pull request that is no longer listed has closed or left
 * the window; if anything was ever asked of the user in it, it is read to find out which.
 */
export function planReads(
  listing: Listing,
  stored: JudgedPull[],
  { now, everything }: { now: Instant; everything: boolean },
): { read: PullRef[]; forget: PullRef[] } {
  const storedById = new Map(stored.map((pull) => [pull.id, pull]));
  const listed = new Set(listing.pulls.map(({ id }) => id));
  const unlisted = stored.filter((pull) => pull.tracked && !listed.has(pull.id));
  // Missing from a list that could not be read says nothing.
  const unknown = (pull: PullRef): boolean => listing.problems.some((problem) => concerns(problem, pull));
  const searchFailed = listing.problems.some(({ subject }) => subject.kind === 'search');
  const hadItem = (pull: JudgedPull): boolean => pull.verdict.requests.length > 0;
  return {
    read: [
      ...listing.pulls.filter((pull) => everything || mayHaveChanged(pull, storedById.get(pull.id), now)),
      ...unlisted.filter((pull) => hadItem(pull) && !unknown(pull)),
    ],
    forget: searchFailed ? [] : unlisted.filter((pull) => !hadItem(pull) && !unknown(pull)),
  };
}

/** The update time can only save work: resolving a thread or editing a review comment does not move it. */
function mayHaveChanged(pull: PullRef, stored: JudgedPull | undefined, now: Instant): boolean {
  if (!stored?.tracked || stored.url !== pull.url || stored.updatedAt !== pull.updatedAt) return true;
  // Times have whole seconds, so something else may have happened in the second of the last read.
  const readTooSoon = stored.readAt - stored.updatedAt < 1000;
  return readTooSoon || awaitingIn(stored).length > 0 || Math.abs(now - stored.readAt) >= REREAD_AFTER;
}
