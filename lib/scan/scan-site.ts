import { accountProblem } from '../accounts/sign-in';
import type { Instant, PullRef } from '../model/conversation';
import type { Problem } from '../model/problem';
import type { Snapshot } from '../model/records';
import { covers, isDoneWithout } from '../report/scope';
import { updateCache } from '../store/cache';
import { followRename } from '../store/repositories';
import { readSnapshot } from '../store/snapshot';
import { judgePull, rejudge } from './judging';
import { planReads } from './plan';
import { listSite, type MayReach } from './site-listing';

export interface Run {
  at: Instant;
  everything: boolean;
  mayReach: MayReach;
  /** Adds to the counts of pull requests that have been read, and that are to be. */
  advance(read: number, of: number): Promise<void>;
}

/** Brings one site's stored pull requests up to date, and gives the URLs of those that now are. */
export async function scanSite(
  site: string,
  { accounts, settings }: Snapshot,
  run: Run,
): Promise<{ problems: Problem[]; current: string[] }> {
  const listing = await listSite(
    site,
    accounts.filter((account) => account.site === site),
    settings,
    run.at,
    run.mayReach,
  );
  for (const repository of listing.repositories) {
    if (!settings.repositories?.some(({ id, url }) => id === repository.id && url === repository.url))
      await followRename(repository);
  }

  // Listing may have renewed a handle or teams.
  await rejudge(await readSnapshot(), site);
  const snapshot = await readSnapshot();
  const stored = snapshot.pulls.filter(({ repository }) => repository.site === site);
  const { read, forget, unchanged } = planReads(listing, stored, { now: run.at, everything: run.everything });
  await updateCache([], forget);

  const problems = [...listing.problems];
  const current = unchanged.map(({ url }) => url);
  const gone: PullRef[] = [];
  /** Unlisted pull requests, which each account tries until one can read them, with the last one's problem. */
  const sought = new Map<PullRef, Problem | null>(
    read.filter(({ id }) => !listing.pulls.has(id)).map((ref) => [ref, null]),
  );
  if (listing.sessions.length) await run.advance(0, read.length - sought.size);

  for (const session of listing.sessions) {
    const own = read.filter(({ id }) => listing.pulls.get(id)?.session === session);
    try {
      let readAt = Date.now();
      for await (const batch of session.reader.read([...own, ...sought.keys()])) {
        const fresh = batch.flatMap(({ reading }) =>
          reading.value ? judgePull(reading.value, snapshot, readAt, true) : [],
        );
        await updateCache(
          fresh,
          batch.flatMap(({ ref, reading }) => (reading.value === null ? ref : [])),
        );
        current.push(...fresh.map(({ pull }) => pull.url));
        await run.advance(batch.filter(({ ref }) => !sought.has(ref)).length, 0);
        for (const { ref, reading } of batch) {
          if (!reading.problem) sought.delete(ref);
          else if (sought.has(ref)) sought.set(ref, reading.problem);
          else problems.push(reading.problem);
        }
        readAt = Date.now();
      }
    } catch (error) {
      problems.push(accountProblem(error, session.account));
    }
  }

  for (const [ref, problem] of sought) {
    if (!problem) continue;
    // Not being found proves a deletion only in a repository that could be listed. Elsewhere it may be lost access.
    const deleted =
      problem.cause === 'not-found' && listing.repositories.some((saved) => covers(saved, ref.repository));
    const awaits = stored.some(({ id, verdict }) => id === ref.id && verdict.requests.some(({ closure }) => !closure));
    if (deleted || isDoneWithout(problem, settings) || (problem.cause === 'not-found' && !awaits)) gone.push(ref);
    // A problem with its account or repository says it already.
    else if (
      !listing.problems.length &&
      listing.sessions.length === accounts.filter((each) => each.site === site).length
    )
      problems.push(problem);
  }
  await updateCache([], gone);
  return { problems, current };
}
