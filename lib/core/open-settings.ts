import browser from 'webextension-polyfill';
import { openTab } from './notifications/open-tab';
import { PANEL_HASHES } from './page-links';

/**
 * Opens the settings at the accounts, where a scan's problems are fixed. Like the browser's `openOptionsPage`, it reuses
 * a tab that has the settings, but that function would leave the tab at whichever section it shows.
 */
export async function openSettings(): Promise<void> {
  const page = browser.runtime.getURL('/options.html');
  const url = page + PANEL_HASHES.accounts;
  const tabs = await browser.runtime.getContexts({ contextTypes: ['TAB'] });
  const open = tabs.find(({ documentUrl, incognito }) => documentUrl?.startsWith(page) && !incognito);
  if (!open) return openTab(url);
  // Going to the address that the tab already has would reload it, and lose what has been typed there.
  await Promise.all([
    browser.tabs.update(open.tabId, { active: true, ...(open.documentUrl !== url && { url }) }),
    browser.windows.update(open.windowId, { focused: true }),
  ]);
}
