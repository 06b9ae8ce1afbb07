import type { PullRef } from '../model/conversation';
import type { Problem } from '../model/problem';
import type { JudgedPull, Snapshot } from '../model/records';
import type { Settings } from '../model/settings';
import { isDoneWithout } from '../report/access';
import { updateCache } from '../store/cache';
import { followRename } from '../store/repositories';
import { readSnapshot } from '../store/snapshot';
import { rejudge } from './judging';
import { planReads } from './plan';
import { type Advance, readPlanned } from './reading';
import { listSite, type MayReach, type SiteListing } from './site-listing';
import { hasOpenRequest, type Timing } from './tiers';

export interface Run extends Timing {
  mayReach: MayReach;
  advance: Advance;
}

export interface SiteResult {
  problems: Problem[];
  /** The pull requests that are now up to date. */
  current: PullRef[];
}

export async function scanSite(site: string, { accounts, settings }: Snapshot, run: Run): Promise<SiteResult> {
  const own = accounts.filter((account) => account.site === site);
  const listing = await listSite(site, own, settings, run.now, run.mayReach);
  const renamed = listing.repositories.filter(({ url }) => !settings.repositories?.some((saved) => saved.url === url));
  for (const repository of renamed) await followRename(repository);

  // Listing may have renewed a handle or teams.
  const snapshot = await rejudge(await readSnapshot(), site);
  const stored = new Map(snapshot.pulls.flatMap((pull) => (pull.repository.site === site ? [[pull.id, pull]] : [])));
  const plan = planReads(listing, stored, run);
  const { read, unread, stopped } = await readPlanned(listing, plan, { ...run, snapshot, stored });

  const gone = unread.filter(({ ref, problem }) => isGone(stored.get(ref.id), problem, listing, settings));
  await updateCache([], [...plan.forget, ...gone.map(({ ref }) => ref)]);
  // Where an account or a repository has a problem, that is why what it would have listed could not be read.
  const hasGap = listing.problems.length > 0 || listing.sessions.length < own.length;
  const isExplained = ({ cause }: Problem): boolean =>
    listing.problems.length > 0 || (hasGap && (cause === 'not-found' || cause === 'forbidden'));
  const failed = unread.filter(
    (each) => !gone.includes(each) && (listing.pulls.has(each.ref.id) || !isExplained(each.problem)),
  );
  return {
    problems: [...listing.problems, ...stopped, ...failed.map(({ problem }) => problem)],
    current: [...plan.current.filter(({ id }) => listing.pulls.has(id) || !hasGap), ...read],
  };
}

/** Not being found proves a deletion only in a repository that could itself be listed. Elsewhere it may be lost access. */
function isGone(pull: JudgedPull | undefined, problem: Problem, listing: SiteListing, settings: Settings): boolean {
  if (isDoneWithout(problem, settings)) return true;
  if (!pull || listing.pulls.has(pull.id) || problem.cause !== 'not-found') return false;
  return listing.repositories.some(({ id }) => id === pull.repository.id) || !hasOpenRequest(pull);
}
