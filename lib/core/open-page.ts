import browser from 'webextension-polyfill';
import { openTab } from './notifications/open-tab';

/** Opens one of the extension's pages, in a tab that has it already if `canReuse` accepts that tab's hash. */
export async function openPage(path: string, hash: string, canReuse = (_hash: string): boolean => true): Promise<void> {
  const page = browser.runtime.getURL(path);
  const url = page + hash;
  const tabs = await browser.runtime.getContexts({ contextTypes: ['TAB'] });
  const open = tabs.find(
    ({ documentUrl, incognito }) => documentUrl?.startsWith(page) && !incognito && canReuse(new URL(documentUrl).hash),
  );
  if (!open) return openTab(url);
  // Going to the address that the tab already has would reload it, and lose what has been typed there.
  await Promise.all([
    browser.tabs.update(open.tabId, { active: true, ...(open.documentUrl !== url && { url }) }),
    browser.windows.update(open.windowId, { focused: true }),
  ]);
}
