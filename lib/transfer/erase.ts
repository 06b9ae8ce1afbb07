import browser from 'webextension-polyfill';
import { untilScanEnds, withAlertsLock, withScanLock, withSendLock } from '../store/locks';
import { deleteAllData } from '../store/user-data';

/** Waits for a scan, a send or an alert under way, each of which would write something back. */
export async function eraseEverything(): Promise<void> {
  while (!(await withScanLock(() => withSendLock(() => withAlertsLock(erase))))) await untilScanEnds();
}

async function erase(): Promise<void> {
  await deleteAllData();
  await browser.alarms.clearAll();
  await Promise.all(Object.keys(await browser.notifications.getAll()).map((id) => browser.notifications.clear(id)));
}
