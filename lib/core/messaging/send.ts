import browser from 'webextension-polyfill';
import type { Highlights } from './highlights';
import type { PullPageMessage } from './schemas';

/** This message tells its receiver that something in the database has changed. */
const CHANGED = { type: 'changed' };

/** `sendMessage` rejects when nobody is listening, which is not an error if no response is expected. */
function ignoreNoListener(): void {}

/** Notifies the worker and the extension's other pages, but not content scripts. */
export function announceChange(): void {
  browser.runtime.sendMessage(CHANGED).catch(ignoreNoListener);
}

/** Like `announceChange`, for the changes that come in runs, such as triage. The worker acts once the run has paused. */
export function announceMinorChange(): void {
  browser.runtime.sendMessage({ ...CHANGED, isMinor: true }).catch(ignoreNoListener);
}

export function announceChangeToTab(tabId: number): void {
  browser.tabs.sendMessage(tabId, CHANGED).catch(ignoreNoListener);
}

/** Resolves to undefined if the worker does not recognise this tab as a pull request. */
export function askWorker(message: PullPageMessage): Promise<Highlights | undefined> {
  return browser.runtime.sendMessage(message);
}

export function reportUnknownMarkup(): void {
  askWorker({ type: 'unknown-markup' }).catch(ignoreNoListener);
}
