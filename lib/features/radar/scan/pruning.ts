import { readJobState, saveJobState } from '@/lib/core/database/job-state';
import { withScanLock } from '@/lib/core/locks';
import { DAY, isWithin } from '@/lib/core/utils/time';
import { healthOf } from '@/lib/features/radar/report/health';
import { skippedAccountLines } from '@/lib/features/radar/report/strings';
import { pruneRecords } from '@/lib/features/radar/store/pruning';
import { readSnapshot } from '@/lib/features/radar/store/snapshot';
import { refreshViews } from './refresh-views';

const PRUNE_EVERY_MS = 30 * DAY;

/** Runs after every scan. Only a complete scan shows which pull requests are still open. */
export async function pruneIfDue(): Promise<void> {
  const now = Date.now();
  const last = await readJobState('pruned');
  if (isWithin(PRUNE_EVERY_MS, last, now)) return;
  // Pruning holds the lock that erasing waits for, so that nothing is written back afterwards.
  await withScanLock(async () => {
    const snapshot = await readSnapshot();
    if (healthOf(snapshot, now).state !== 'complete' || skippedAccountLines(snapshot).length) return;
    // The first run only records its time. Later runs use the earliest of the local clock and the forges' clocks, so
    // that a local clock that is years ahead cannot make recent records look old.
    if (last !== undefined) await pruneRecords(now + Math.min(0, ...Object.values(snapshot.scan?.clockOffsets ?? {})));
    await saveJobState('pruned', now);
  });
  // A page that read the store meanwhile took the lock for a scan, and must learn that it is over.
  await refreshViews();
}
