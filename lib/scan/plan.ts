import type { Instant, PullRef } from '../model/conversation';
import type { Problem } from '../model/problem';
import type { JudgedPull, Snapshot } from '../model/records';
import { covers, isFollowed } from '../report/scope';
import type { SiteListing } from './site-listing';

/** No conversation goes unread for longer than this plus one interval. */
const REREAD_AFTER = 12 * 60_000;
/** How long a pull request that was only opened is remembered. */
const KEEP_OPENED = 24 * 60 * 60_000;

/** A rate limit that has not ended. It is stored with the scan, so the wait outlives the worker. */
export function rateLimitOn(site: string, { scan }: Snapshot, now: Instant): Problem | undefined {
  return scan?.finished?.problems.find(
    (each) => each.cause === 'rate-limited' && each.site === site && (each.at ?? 0) > now,
  );
}

/** Stored pull requests whose repository or account has gone, and opened ones that have not been opened since. */
export function leftovers(snapshot: Snapshot, now: Instant): JudgedPull[] {
  return snapshot.pulls.filter((pull) =>
    pull.tracked
      ? !isFollowed(pull, snapshot)
      : now - pull.readAt > KEEP_OPENED || !snapshot.accounts.some(({ site }) => site === pull.repository.site),
  );
}

/** A pull request that is missing from a listing has closed or left the window, unless the listing has a gap there. */
function isSurelyUnlisted({ repository }: PullRef, { repositories, searchedAll, searchFailed }: SiteListing): boolean {
  return searchedAll || (!searchFailed && repositories.some((saved) => covers(saved, repository)));
}

/** What to read and what to forget. An unlisted pull request in which anything was asked is read, to see what became of it. */
export function planReads(
  listing: SiteListing,
  stored: JudgedPull[],
  { now, everything }: { now: Instant; everything: boolean },
): { due: PullRef[]; sought: JudgedPull[]; forget: PullRef[]; unchanged: PullRef[] } {
  const storedById = new Map(stored.map((pull) => [pull.id, pull]));
  const listed = [...listing.pulls.values()].map(({ ref }) => ref);
  const unlisted = stored.filter((pull) => pull.tracked && !listing.pulls.has(pull.id));
  const isDue = (pull: PullRef): boolean => everything || mayHaveChanged(pull, storedById.get(pull.id), now);
  const hadItem = (pull: JudgedPull): boolean => pull.verdict.requests.length > 0;
  return {
    due: listed.filter(isDue),
    sought: unlisted.filter(hadItem),
    forget: unlisted.filter((pull) => !hadItem(pull) && isSurelyUnlisted(pull, listing)),
    unchanged: listed.filter((pull) => !isDue(pull)),
  };
}

/** A revision can only save work: resolving a thread or editing a review comment does not move it. */
function mayHaveChanged({ url, revision }: PullRef, stored: JudgedPull | undefined, now: Instant): boolean {
  if (!stored?.tracked || !revision || stored.url !== url || stored.revision?.mark !== revision.mark) return true;
  return hasOpenRequest(stored) || stored.readAt < revision.settledAt || Math.abs(now - stored.readAt) >= REREAD_AFTER;
}

export function hasOpenRequest({ verdict }: JudgedPull): boolean {
  return verdict.requests.some(({ closure }) => !closure);
}
