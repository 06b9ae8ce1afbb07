// Decides, in the worker, when pushes to the repositories that the user has chosen are checked.

import { readJobState } from '@/lib/core/database/job-state';
import { isRunning, withJobLock } from '@/lib/core/locks';
import { announceChange } from '@/lib/core/messaging/send';
import { withOffscreenDocument } from '@/lib/core/offscreen';
import { readSettings } from '@/lib/core/settings/store';
import { withKeepAlive } from '@/lib/core/utils/keep-alive';
import { type SyncCycle, startCycle } from '@/lib/integrations/forges/sync/cycle';
import { type DueCheck, debtCoverageOf, findDueChecks } from './due-checks';

/** Returns the repositories that are chosen now, and those of the last run. Each is a text, empty if there are none. */
async function readCoverage(): Promise<{ wanted: string; last: string }> {
  return { wanted: debtCoverageOf(await readSettings()), last: (await readJobState('debt'))?.covered ?? '' };
}

/** Called after every scan. */
export async function checkPushes({ cycle = startCycle() } = {}): Promise<void> {
  const { wanted, last } = await readCoverage();
  // After the last repository is turned off, one more run is needed to delete its records.
  if ((wanted || last) && !(await isRunning('debt'))) await runDueChecks(cycle);
}

/** Called after any change, so that the head commits of a repository are recorded as soon as it is chosen. */
export async function checkPushesIfChanged(): Promise<void> {
  const { wanted, last } = await readCoverage();
  if (wanted !== last) await runDueChecks();
}

async function runDueChecks(cycle?: SyncCycle): Promise<void> {
  await withJobLock('debt', () =>
    withKeepAlive(async () => {
      const pushes = await findDueChecks(cycle);
      if (pushes.length) await loadAndCheck(pushes);
    }),
  );
  announceChange();
}

/**
 * Chrome's service worker cannot import on demand, and the parser and the masker would double what it loads at each
 * start, so in Chrome the checks run in an offscreen document. Firefox has no offscreen documents, but can import on
 * demand.
 */
async function loadAndCheck(pushes: DueCheck[]): Promise<void> {
  if (import.meta.env.CHROME) await withOffscreenDocument((run) => run('check-pushes', pushes));
  else await (await import('./check-pushes')).checkAndPost(pushes);
}
