import { changeSettings } from '@/lib/core/settings/store';
import type { Settings } from '@/lib/core/settings/types';
import { plural } from '@/lib/core/text/grammar';
import type { OrganisationAccess } from '@/lib/core/types/account';
import type { Instant, PullRef } from '@/lib/core/types/conversation';
import type { Problem } from '@/lib/core/types/problem';
import { HOUR, MINUTE } from '@/lib/core/utils/time';
import { withSiteWatched } from '@/lib/features/radar/report/watched-since';
import { dropUnlisted } from '@/lib/features/radar/store/cache';
import { followRename } from '@/lib/features/radar/store/repositories';
import { readSnapshot } from '@/lib/features/radar/store/snapshot';
import type { Snapshot } from '@/lib/features/radar/types';
import { isSkipped } from '@/lib/integrations/forges/accounts/access';
import type { MayReach, SyncCycle } from '@/lib/integrations/forges/sync/cycle';
import { coverageOf, isInScope, windowStart } from '@/lib/integrations/forges/sync/scope';
import { listSite, type SiteListing } from '@/lib/integrations/forges/sync/site-listing';
import { rejudge } from './judging';
import { planReads } from './plan';
import { type AddProgress, readPlanned } from './reading';
import { hasOpenOwnComment, hasOpenRequest, MAX_UNREAD_MS, skippableRepositories, type Timing } from './tiers';

/**
 * The forge's clock is read from a response's date, which is in whole seconds and can be most of a minute old on
 * arrival. A difference below this is therefore ignored.
 */
const CLOCK_TOLERANCE_MS = 2 * MINUTE;
/**
 * The window of recent pull requests is computed with the last known offset of the forge's clock. If that was wrong by
 * more than this, the site is listed again. A smaller error is left for the next scan to correct.
 */
const MAX_WINDOW_ERROR_MS = HOUR;

export interface ScanContext extends Timing {
  cycle: SyncCycle;
  mayReach: MayReach;
  addProgress: AddProgress;
  /** Called when the scan starts to wait for a rate limit. */
  onWait(until: Instant): void;
  saveClockOffset(site: string, offset: number): Promise<void>;
}

export interface SiteResult {
  problems: Problem[];
  /** The pull requests that are now up to date. */
  current: PullRef[];
  /** The users and organisations whose repositories the search could read. */
  owners: OrganisationAccess[];
  /** When each repository with no open pull request was last listed, by id. `quiet` is the stored field's name. */
  quiet?: [site: string, listedAt: Record<string, Instant>];
  /** Set if the rate limit has left some pull request unread for too long. `readSince` is the oldest last read. */
  slow?: { site: string; readSince: Instant };
}

/** Lists a site's open pull requests, reads those that are due, and drops those that are gone. */
export async function scanSite(site: string, before: Snapshot, context: ScanContext): Promise<SiteResult> {
  const { accounts, settings, scan } = before;
  const siteAccounts = accounts.filter((account) => account.site === site);
  const emptyListedAt = (scan?.finished?.covered === coverageOf(before) && scan.finished.quiet?.[site]) || {};
  const skippedEmptyIds = skippableRepositories(emptyListedAt, context);
  const scope = {
    repositories: (settings.repositories ?? []).filter((repository) => repository.site === site),
    involved: settings.involved.includes(site),
    older: settings.countOlder,
    quiet: skippedEmptyIds,
  };
  const list = (clockOffset: number): Promise<SiteListing> =>
    listSite(site, before, { ...scope, since: windowStart(settings, context.now + clockOffset) }, context);
  const knownOffset = scan?.clockOffsets?.[site] ?? 0;
  let listing = await list(knownOffset);
  const measuredOffset = listing.sessions[0]?.reader.clockOffset() ?? knownOffset;
  const newOffset = Math.abs(measuredOffset) > CLOCK_TOLERANCE_MS ? measuredOffset : 0;
  if (Math.abs(measuredOffset - knownOffset) > CLOCK_TOLERANCE_MS) await context.saveClockOffset(site, newOffset);
  if (Math.abs(measuredOffset - knownOffset) > MAX_WINDOW_ERROR_MS) listing = await list(newOffset);
  const renamed = listing.repositories.filter(({ url }) => !settings.repositories?.some((saved) => saved.url === url));
  for (const repository of renamed) await followRename(repository);

  const updatedWatchedSince = (current: Settings): Settings['watchedSince'] =>
    withSiteWatched(site, { settings: current, accounts }, context.now + newOffset);
  if (JSON.stringify(updatedWatchedSince(settings)) !== JSON.stringify(settings.watchedSince))
    await changeSettings((current) => ({ watchedSince: updatedWatchedSince(current) }));

  // Listing may have updated the user's handle or teams, on which the verdicts depend.
  const snapshot = await rejudge(await readSnapshot(), site);
  const stored = new Map(snapshot.pulls.flatMap((pull) => (pull.repository.site === site ? [[pull.id, pull]] : [])));
  const followed = snapshot.followed.filter(
    ({ repository }) => repository.site === site && isInScope(repository, snapshot),
  );
  const plan = planReads(listing, stored, followed, context);
  const { read, failed: failures, ...result } = await readPlanned(listing, plan, { ...context, snapshot, stored });
  const accountProblems = result.stopped.map(({ problem }) => problem);

  const isAwaiting = ({ id }: PullRef): boolean => {
    const last = stored.get(id);
    return last
      ? hasOpenRequest(last) || hasOpenOwnComment(last)
      : followed.some((each) => each.id === id && each.hasOpenRequest);
  };
  const gone = failures.filter(({ ref, problem }) => isGone(ref, isAwaiting(ref), problem, listing, settings));
  await dropUnlisted([...plan.toDrop, ...gone.map(({ ref }) => ref)]);
  // If the listing already has a problem with an account or a repository, failing to read an unlisted pull request is
  // taken to follow from that, and is not reported as a second problem.
  const isListingIncomplete = listing.problems.length > 0 || listing.sessions.length < siteAccounts.length;
  const isCausedByListing = ({ cause }: Problem): boolean =>
    listing.problems.length > 0 || (isListingIncomplete && (cause === 'not-found' || cause === 'forbidden'));
  const toReport = failures.filter(
    (each) => !gone.includes(each) && (listing.pulls.has(each.ref.id) || !isCausedByListing(each.problem)),
  );
  const attemptedIds = new Set([...read, ...failures.map(({ ref }) => ref)].map(({ id }) => id));
  // `paced` means that the radar has used its share of the rate limit.
  const isOutOfQuota = accountProblems.length > 0 && accountProblems.every(({ cause }) => cause === 'paced');
  const unattempted = isOutOfQuota ? [...plan.due, ...plan.unlisted].filter(({ id }) => !attemptedIds.has(id)) : [];
  // Postponing an unchanged pull request only slows the pace. Postponing any other makes the scan incomplete.
  const postponed = unattempted.filter(({ id }) => plan.unchangedIds.has(id));
  const missedCount = unattempted.length - postponed.length;
  const stopProblems = !isOutOfQuota
    ? accountProblems
    : missedCount
      ? accountProblems.map((each) => ({ ...each, detail: plural(missedCount, 'pull request') }))
      : [];
  const readSince = Math.min(...postponed.map(({ id }) => stored.get(id)?.readAt ?? Infinity));
  const stillEmpty = [
    ...skippedEmptyIds.map((id) => [id, emptyListedAt[id]]),
    ...listing.quiet.map((id) => [id, context.now]),
  ];
  return {
    problems: [...listing.problems, ...stopProblems, ...toReport.map(({ problem }) => problem)],
    current: [
      ...[...plan.current, ...postponed].filter(({ id }) => listing.pulls.has(id) || !isListingIncomplete),
      ...read,
    ],
    owners: listing.owners,
    quiet: [site, Object.fromEntries(stillEmpty)],
    ...(context.now - readSince > MAX_UNREAD_MS && { slow: { site, readSince } }),
  };
}

/**
 * Whether to forget a pull request that could not be read. "Not found" proves a deletion only if its repository could
 * be listed. Otherwise access may have been lost, so a pull request with an open request is kept.
 */
function isGone(
  pull: PullRef,
  isAwaiting: boolean,
  problem: Problem,
  listing: SiteListing,
  settings: Settings,
): boolean {
  if (isSkipped(problem, settings)) return true;
  if (listing.pulls.has(pull.id) || problem.cause !== 'not-found') return false;
  return listing.repositories.some(({ id }) => id === pull.repository.id) || !isAwaiting;
}
