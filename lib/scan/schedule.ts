import browser from 'webextension-polyfill';
import { hasPermission } from '../accounts/permissions';
import { coverageOf, healthOf, isSetUp } from '../report/health';
import { untilScanEnds, withScanLock } from '../store/locks';
import { readSettings } from '../store/settings';
import { readSnapshot } from '../store/snapshot';
import { leftovers } from './plan';
import { publish } from './publish';
import { scan } from './scan';

export const SCAN_ALARM = 'scan';

/** Creating an alarm again would restart its clock, and the worker starts many times an hour. */
export async function keepAlarm(): Promise<void> {
  const { scanMinutes } = await readSettings();
  const alarm = await browser.alarms.get(SCAN_ALARM);
  if (alarm?.periodInMinutes !== scanMinutes) await browser.alarms.create(SCAN_ALARM, { periodInMinutes: scanMinutes });
}

const followers: (() => Promise<void>)[] = [];

/** Registers a job of another part, to be run on what each scan found. */
export function afterEachScan(job: () => Promise<void>): void {
  followers.push(job);
}

/** Does nothing while another scan runs. */
export async function scanNow({ everything = false } = {}): Promise<void> {
  let ran = true;
  try {
    ran = await withScanLock(() => scan({ everything, mayReach: hasPermission, onChange: publish }));
  } finally {
    if (ran) await publish();
  }
  if (!ran) return;
  await Promise.all(followers.map((job) => job()));
  // The settings may have changed while it ran.
  await scanIfUncovered();
}

/** For a change that a scan under way may have missed. */
export async function scanAfterAnyOther(): Promise<void> {
  await untilScanEnds();
  await scanNow();
}

/** Scans if the accounts or the scope are not those of the last scan. */
export async function scanIfUncovered(): Promise<void> {
  const snapshot = await readSnapshot();
  const now = Date.now();
  const uncovered = isSetUp(healthOf(snapshot, now))
    ? snapshot.scan?.finished?.covered !== coverageOf(snapshot)
    : leftovers(snapshot, now).length > 0;
  if (uncovered) await scanNow();
}
