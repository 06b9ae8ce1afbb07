import browser from 'webextension-polyfill';
import { untilScanEnds, withScanLock } from '../store/locks';
import { deleteAllData } from '../store/user-data';

/** Waits for a scan under way, which would write its findings back. The next `changed` sets the first alarm again. */
export async function eraseEverything(): Promise<void> {
  while (!(await withScanLock(erase))) await untilScanEnds();
}

async function erase(): Promise<void> {
  await deleteAllData();
  await browser.alarms.clearAll();
  await Promise.all(Object.keys(await browser.notifications.getAll()).map((id) => browser.notifications.clear(id)));
}
