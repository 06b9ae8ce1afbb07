import { accountProblem } from '../accounts/sign-in';
import type { Instant, PullRef } from '../model/conversation';
import type { Problem } from '../model/problem';
import type { JudgedPull, Snapshot } from '../model/records';
import type { Settings } from '../model/settings';
import { isDoneWithout } from '../report/scope';
import { updateCache } from '../store/cache';
import { followRename } from '../store/repositories';
import { readSnapshot } from '../store/snapshot';
import { judgePull, rejudge } from './judging';
import { hasOpenRequest, planReads } from './plan';
import { listSite, type MayReach, type SiteListing } from './site-listing';

export interface Run {
  at: Instant;
  everything: boolean;
  mayReach: MayReach;
  /** Adds to the counts of pull requests that have been read, and that are to be. */
  advance(read: number, of: number): Promise<void>;
}

interface SiteResult {
  problems: Problem[];
  /** The URLs of the pull requests that are now up to date. */
  current: string[];
}

export async function scanSite(site: string, { accounts, settings }: Snapshot, run: Run): Promise<SiteResult> {
  const own = accounts.filter((account) => account.site === site);
  const listing = await listSite(site, own, settings, run.at, run.mayReach);
  const renamed = listing.repositories.filter(({ url }) => !settings.repositories?.some((saved) => saved.url === url));
  for (const repository of renamed) await followRename(repository);

  // Listing may have renewed a handle or teams.
  await rejudge(await readSnapshot(), site);
  const snapshot = await readSnapshot();
  const stored = snapshot.pulls.filter(({ repository }) => repository.site === site);
  const plan = planReads(listing, stored, { now: run.at, everything: run.everything });
  const { problems, current, unread } = await readPlanned(listing, plan, snapshot, run);

  const lost = [...unread].filter(([pull, problem]) => !isGone(pull, problem, listing, settings));
  const gone = [...unread.keys()].filter((pull) => !lost.some(([each]) => each === pull));
  await updateCache([], [...plan.forget, ...gone]);
  // Where an account or a repository has a problem, that is why these could not be read.
  const isExplained = listing.problems.length > 0 || listing.sessions.length < own.length;
  return {
    problems: [...listing.problems, ...problems, ...(isExplained ? [] : lost.map(([, problem]) => problem))],
    current: [...plan.unchanged.map(({ url }) => url), ...current],
  };
}

/** A listed pull request is read by the account that listed it. An unlisted one is tried with each until one can. */
async function readPlanned(
  listing: SiteListing,
  { due, sought }: { due: PullRef[]; sought: JudgedPull[] },
  snapshot: Snapshot,
  run: Run,
): Promise<SiteResult & { unread: Map<JudgedPull, Problem> }> {
  const result: SiteResult = { problems: [], current: [] };
  const unread = new Map<JudgedPull, Problem>();
  const seeking = new Map(sought.map((pull) => [pull.id, pull]));
  if (listing.sessions.length) await run.advance(0, due.length);

  for (const session of listing.sessions) {
    const refs = [...due.filter(({ id }) => listing.pulls.get(id)?.session === session), ...seeking.values()];
    try {
      let readAt = Date.now();
      for await (const batch of session.reader.read(refs)) {
        const fresh = batch.flatMap(({ reading }) =>
          reading.value ? judgePull(reading.value, snapshot, readAt, true) : [],
        );
        const closed = batch.flatMap(({ ref, reading }) => (reading.value === null ? ref : []));
        await updateCache(fresh, closed);
        result.current.push(...fresh.map(({ pull }) => pull.url));
        await run.advance(batch.filter(({ ref }) => !seeking.has(ref.id)).length, 0);

        for (const { ref, reading } of batch) {
          const unlisted = seeking.get(ref.id);
          if (!reading.problem) seeking.delete(ref.id);
          else if (unlisted) unread.set(unlisted, reading.problem);
          else result.problems.push(reading.problem);
        }
        readAt = Date.now();
      }
    } catch (error) {
      result.problems.push(accountProblem(error, session.account));
    }
  }
  return { ...result, unread: new Map([...unread].filter(([{ id }]) => seeking.has(id))) };
}

/** Not being found proves a deletion only in a repository that could itself be listed. Elsewhere it may be lost access. */
function isGone(pull: JudgedPull, problem: Problem, listing: SiteListing, settings: Settings): boolean {
  const isListable = listing.repositories.some(({ id }) => id === pull.repository.id);
  return isDoneWithout(problem, settings) || (problem.cause === 'not-found' && (isListable || !hasOpenRequest(pull)));
}
