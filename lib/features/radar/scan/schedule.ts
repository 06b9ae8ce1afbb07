import browser from 'webextension-polyfill';
import { runJobs } from '@/lib/core/jobs';
import { untilScanEnds, withScanLock } from '@/lib/core/locks';
import { announceChange } from '@/lib/core/messaging/send';
import { readSettings } from '@/lib/core/settings/store';
import { withKeepAlive } from '@/lib/core/utils/keep-alive';
import { MINUTE } from '@/lib/core/utils/time';
import { healthOf, isSetUp, wasInterrupted } from '@/lib/features/radar/report/health';
import { readSnapshot } from '@/lib/features/radar/store/snapshot';
import { hasPermission } from '@/lib/integrations/forges/accounts/permissions';
import { type SyncCycle, startCycle } from '@/lib/integrations/forges/sync/cycle';
import { coverageOf } from '@/lib/integrations/forges/sync/scope';
import { evictablePulls } from './plan';
import { pruneIfDue } from './pruning';
import { refreshViews, refreshViewsSoon } from './refresh-views';
import { MIN_ALARM_DELAY_MINUTES, withResumeAlarm } from './resume-alarm';
import { scan } from './scan';

export const SCAN_ALARM = 'scan';
/** This alarm is set while a scan runs, to bring the worker back if it is stopped. */
export const RESUME_ALARM = 'resume-scan';
/** This alarm starts an extra scan after one that found no network or used up its share of a rate limit. */
export const RETRY_ALARM = 'retry-scan';

/**
 * Creates the scan alarm only if it is missing or wrong. Creating it again restarts its countdown, and the worker
 * starts many times an hour.
 */
export async function ensureScanAlarm(): Promise<void> {
  const { scanMinutes } = await readSettings();
  const alarm = await browser.alarms.get(SCAN_ALARM);
  // Setting the computer's clock back postpones an alarm.
  const isPostponed = alarm && alarm.scheduledTime > Date.now() + scanMinutes * MINUTE;
  if (alarm?.periodInMinutes !== scanMinutes || isPostponed)
    await browser.alarms.create(SCAN_ALARM, { periodInMinutes: scanMinutes });
}

type AfterScanJob = (scan: { everything: boolean; cycle: SyncCycle }) => Promise<void>;
const afterScanJobs: AfterScanJob[] = [];

/** Registers a job to be run on what each scan found. */
export function afterEachScan(job: AfterScanJob): void {
  afterScanJobs.push(job);
}

/** Scans, and then runs the after-scan jobs. Does nothing if another scan is running. */
export async function scanNow({ everything = false } = {}): Promise<void> {
  const cycle = startCycle();
  // This stays true if the scan throws, so that the views are refreshed then too.
  let hasRun = true;
  try {
    hasRun = await withScanLock(() => {
      announceChange();
      const options = { everything, cycle, mayReach: hasPermission, onChange: refreshViewsSoon };
      return withResumeAlarm(RESUME_ALARM, () => withKeepAlive(() => scan(options)));
    });
  } finally {
    if (hasRun) await runJobs([refreshViews]);
  }
  if (!hasRun) return;
  // The settings may have changed during the scan, and the scan for them must not wait for the encoder.
  await runJobs([
    scheduleRetryIfPaced,
    scanIfUncovered,
    ...afterScanJobs.map((job) => () => job({ everything, cycle })),
  ]);
  await runJobs([pruneIfDue]);
  // Pruning holds the scan lock, so it too can have made a change of settings go unscanned.
  await scanIfUncovered();
}

/**
 * If the scan used up its share of a rate limit (the cause `paced`), sets an alarm for when it may go on. With a long
 * scan interval, the first scan of many repositories would otherwise take hours.
 */
async function scheduleRetryIfPaced(): Promise<void> {
  const problems = (await readSnapshot()).scan?.finished?.problems ?? [];
  const when = Math.min(...problems.flatMap(({ cause, at }) => (cause === 'paced' && at ? at : [])));
  const next = await browser.alarms.get(SCAN_ALARM);
  if (when + MINUTE < (next?.scheduledTime ?? 0)) await browser.alarms.create(RETRY_ALARM, { when });
}

/**
 * Runs the periodic scan. Just after the computer wakes, the network is often not up yet, so a scan that newly finds
 * itself offline is soon tried again.
 */
export async function scanOnSchedule(): Promise<void> {
  const wasOffline = await isOffline();
  await scanNow();
  await untilScanEnds();
  if (!wasOffline && (await isOffline()))
    await browser.alarms.create(RETRY_ALARM, { delayInMinutes: MIN_ALARM_DELAY_MINUTES });
}

async function isOffline(): Promise<boolean> {
  return Boolean((await readSnapshot()).scan?.finished?.problems.some(({ cause }) => cause === 'offline'));
}

export async function resumeScan(): Promise<void> {
  if (wasInterrupted(await readSnapshot())) await scanNow();
}

/** Waits for a running scan, which may have missed a change, and then scans. */
export async function scanWhenIdle(): Promise<void> {
  await untilScanEnds();
  await scanNow();
}

/**
 * Scans if the accounts or the scope have changed since the last scan. If nothing is set up any more, the scan runs
 * only to delete what is still cached.
 */
export async function scanIfUncovered(): Promise<void> {
  const snapshot = await readSnapshot();
  const now = Date.now();
  const isUncovered = isSetUp(healthOf(snapshot, now))
    ? snapshot.scan?.finished?.covered !== coverageOf(snapshot)
    : evictablePulls(snapshot, now).length > 0;
  if (isUncovered) await scanNow();
}
