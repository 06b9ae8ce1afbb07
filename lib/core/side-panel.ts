import browser from 'webextension-polyfill';

/** The part of Chrome's API that the polyfill does not cover. */
declare const chrome: { sidePanel: { open(options: { windowId?: number }): Promise<void> } };

/**
 * Shows the inbox in this window's side panel. Browsers allow that only during a click or a key press, and Firefox only
 * if nothing has been awaited since.
 */
export async function openSidePanel(): Promise<void> {
  if (import.meta.env.FIREFOX) await browser.sidebarAction.open();
  else await chrome.sidePanel.open({ windowId: (await browser.windows.getCurrent()).id });
}
