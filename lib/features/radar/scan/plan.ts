import type { Instant, PullRef } from '@/lib/core/types/conversation';
import { DAY, isWithin } from '@/lib/core/utils/time';
import { isFollowed } from '@/lib/features/radar/report/scope';
import type { FollowedPull, JudgedPull, Snapshot } from '@/lib/features/radar/types';
import { showsChange } from '@/lib/integrations/forges/sync/reading';
import { covers } from '@/lib/integrations/forges/sync/scope';
import type { SiteListing } from '@/lib/integrations/forges/sync/site-listing';
import { isDue, type Timing } from './tiers';

/** How long a pull request stays in the cache if it was read only because its page was open. */
const MAX_UNTRACKED_AGE_MS = DAY;

/** What a scan of one site will read. A pull request is "listed" if the forge's listing of open ones includes it. */
export interface Plan {
  /** The listed pull requests that are to be read. */
  due: PullRef[];
  /** The unlisted pull requests that are to be read, to see what became of them. */
  unlisted: PullRef[];
  /**
   * The ids of the pull requests that show no sign of change, which a scan that runs out of time can leave for the
   * next.
   */
  unchangedIds: Set<string>;
  /** The stored pull requests that are to be forgotten without being read. */
  toDrop: PullRef[];
  /** The pull requests that were read recently enough. */
  current: PullRef[];
}

/**
 * The stored pull requests that can be deleted: those whose repository or account has been removed, and those that were
 * read only for an open page and not again within a day.
 */
export function evictablePulls(snapshot: Snapshot, now: Instant): JudgedPull[] {
  return snapshot.pulls.filter((pull) =>
    pull.tracked
      ? !isFollowed(pull, snapshot)
      : !isWithin(MAX_UNTRACKED_AGE_MS, pull.readAt, now) ||
        !snapshot.accounts.some(({ site }) => site === pull.repository.site),
  );
}

/**
 * Whether the listing would have included the pull request if it were open and in the window. That is not so if listing
 * its repository, or the search, failed.
 */
function isSurelyUnlisted(
  { repository }: PullRef,
  { repositories, isSearchComplete, hasSearchFailed }: SiteListing,
): boolean {
  return isSearchComplete || (!hasSearchFailed && repositories.some((saved) => covers(saved, repository)));
}

/**
 * Decides which pull requests to read and which to drop. One on which the user was ever asked something, or has a
 * promise or a sent request, is read until it closes, even after listings have stopped including it.
 */
export function planReads(
  listing: SiteListing,
  stored: ReadonlyMap<string, JudgedPull>,
  followed: FollowedPull[],
  timing: Timing,
): Plan {
  const plan: Plan = { due: [], unchangedIds: new Set(), unlisted: [], toDrop: [], current: [] };
  for (const { ref } of listing.pulls.values()) {
    const last = stored.get(ref.id);
    const isUnchanged = last?.tracked && !showsChange(ref, last);
    if (isUnchanged) plan.unchangedIds.add(ref.id);
    plan[!isUnchanged || isDue(last, timing) ? 'due' : 'current'].push(ref);
  }
  for (const pull of stored.values()) {
    if (!pull.tracked || listing.pulls.has(pull.id)) continue;
    // It is recent enough for the window, so age cannot be why the listing lacks it.
    const hasLikelyClosed = pull.createdAt >= (listing.since ?? 0);
    if (!hasLikelyClosed) plan.unchangedIds.add(pull.id);
    if (listing.disabled.includes(pull.repository.id)) plan.toDrop.push(pull);
    else if (pull.hadRequest) plan[hasLikelyClosed || isDue(pull, timing) ? 'unlisted' : 'current'].push(pull);
    else if (isSurelyUnlisted(pull, listing)) plan.toDrop.push(pull);
    else if (isDue(pull, timing)) plan.unlisted.push(pull);
  }
  // After a restored backup, or a repository's return to the list, the cache lacks the followed pull requests.
  for (const pull of followed)
    if (!stored.get(pull.id)?.tracked && !listing.pulls.has(pull.id)) plan.unlisted.push({ ...pull, revision: null });
  return plan;
}
