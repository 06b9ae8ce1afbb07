import { deleteJobState, saveJobState } from '@/lib/core/database/job-state';
import { readSettings } from '@/lib/core/settings/store';
import type { Settings } from '@/lib/core/settings/types';
import type { PullRef } from '@/lib/core/types/conversation';
import { pullKey } from '@/lib/core/utils/keys';
import { MINUTE } from '@/lib/core/utils/time';
import { readAccounts } from '@/lib/integrations/forges/accounts/store';
import { startCycle } from '@/lib/integrations/forges/sync/cycle';
import { covers } from '@/lib/integrations/forges/sync/scope';
import { listAllOpen } from '@/lib/integrations/forges/sync/site-listing';
import { readDebtRecords, updateDebtRecords } from './store';
import { activeAutomaticDebt } from './switch';
import type { AutomaticDebt, DebtRecord } from './types';

const RETRY_DELAY_MS = 10 * MINUTE;
const MAX_ATTEMPTS = 4;

/** A pull request whose head commit is to be checked. `count` is the number of this attempt at that commit. */
export interface DueCheck {
  pull: PullRef;
  count: number;
}

/** Sums up the repositories with automatic checks as one text, which changes whenever that choice does. */
export const debtCoverageOf = (settings: Settings): string =>
  activeAutomaticDebt(settings)
    .map(({ repository, since }) => `${repository.id} ${since}`)
    .join();

/**
 * Returns the pull requests with a new push or a retry that is due, and deletes the records that are no longer needed.
 * Given a scan's `cycle`, it reuses the lists of pull requests that were already fetched in that cycle.
 */
export async function findDueChecks(cycle = startCycle()): Promise<DueCheck[]> {
  const [settings, accounts, stored] = await Promise.all([readSettings(), readAccounts(), readDebtRecords()]);
  const records = new Map(stored.map((record) => [record.key, record]));
  const repositories = activeAutomaticDebt(settings).map(({ repository }) => repository);
  const sites = [...new Set(repositories.map(({ site }) => site))];
  const now = Date.now();
  const listings = await Promise.all(
    sites.map((site) => listAllOpen(site, { settings, accounts }, repositories, cycle)),
  );
  const open = new Map(listings.flatMap(({ pulls }) => [...pulls.values()].map(({ ref }) => [pullKey(ref), ref])));
  const listedRepositories = listings.flatMap((listing) => listing.repositories);

  // A pull request that was open before its repository was chosen is left alone until its next push, so only its head
  // commit is recorded.
  const baselines: DebtRecord[] = [];
  const due: DueCheck[] = [];
  for (const [key, pull] of open) {
    const last = records.get(key);
    if (!last && pull.createdAt < (automaticDebtFor(pull, settings)?.since ?? 0)) baselines.push({ key, pull });
    else if (!last || last.pull.head !== pull.head) due.push({ pull, count: 1 });
    else if (last.attempt && isRetryDue(last.attempt, now)) due.push({ pull, count: last.attempt.count + 1 });
  }
  // A pull request that is not among the open ones is known to be closed only if its repository could be listed.
  const obsolete = stored.filter(
    ({ key, pull }) =>
      !automaticDebtFor(pull, settings) ||
      (!open.has(key) && listedRepositories.some((each) => covers(each, pull.repository))),
  );
  await updateDebtRecords(
    baselines,
    obsolete.map(({ key }) => key),
  );
  const problems = listings.flatMap((listing) => listing.problems);
  await (sites.length ? saveJobState('debt', { covered: debtCoverageOf(settings), problems }) : deleteJobState('debt'));
  return due;
}

function isRetryDue({ unfinished, count, at }: NonNullable<DebtRecord['attempt']>, now: number): boolean {
  // The difference can be negative, if the clock has been set back.
  return unfinished && count < MAX_ATTEMPTS && Math.abs(now - at) >= RETRY_DELAY_MS * count;
}

/** Returns the setting for the pull request's repository, or undefined if automatic checks are off there. */
export function automaticDebtFor({ repository }: PullRef, settings: Settings): AutomaticDebt | undefined {
  return activeAutomaticDebt(settings).find((choice) => covers(choice.repository, repository));
}
