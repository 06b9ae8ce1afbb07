import { deleteDB } from 'idb';
import browser from 'webextension-polyfill';
import { DATABASE_NAME } from '@/lib/core/database/database';
import {
  type Job,
  untilScanEnds,
  withAlertsLock,
  withJobLock,
  withScanLock,
  withSendLock,
  withSpendingLock,
} from '@/lib/core/locks';
import { eraseLog } from '@/lib/core/log/store';

/** Erases everything once the given jobs and any scan, send or alert have ended, because each would write data back. */
export async function eraseWhenIdle([job, ...otherJobs]: Job[]): Promise<void> {
  if (job) return withJobLock(job, () => eraseWhenIdle(otherJobs));
  // `withScanLock` does not wait: it returns false while a scan is under way.
  while (!(await withScanLock(() => withSendLock(() => withAlertsLock(erase))))) await untilScanEnds();
}

async function erase(): Promise<void> {
  await withSpendingLock(deleteAllData);
  await eraseLog();
  await browser.alarms.clearAll();
  await Promise.all(Object.keys(await browser.notifications.getAll()).map((id) => browser.notifications.clear(id)));
}

export async function deleteAllData(): Promise<void> {
  // Only pages have `localStorage`, where the last keystrokes of a draft wait for the database.
  globalThis.localStorage?.clear();
  await Promise.all([deleteDB(DATABASE_NAME), browser.storage.session.clear()]);
}
