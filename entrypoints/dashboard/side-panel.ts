// The side panel runs the dashboard's script, but is too narrow for anything other than the inbox.
import { openTab } from '@/lib/core/notifications/open-tab';
import { isInboxHash } from '@/lib/core/page-links';

export const IS_SIDE_PANEL = location.pathname === '/sidepanel.html';

const inDashboard = (hash: string): string => new URL(`/dashboard.html${hash}`, location.href).href;

/** Opens the dashboard in a tab, at the inbox's view and selection. */
export const openInTab = (): Promise<void> => openTab(inDashboard(location.hash));

/** Sends every link that leads out of the inbox to a browser tab. It has to run before others listen to `hashchange`. */
export function keepToInbox(): void {
  // A link that was opened in a new tab, as by a middle click, still has the panel's path.
  if (!isInboxHash(location.hash)) location.replace(inDashboard(location.hash));
  // This covers both links and code that sets the hash.
  addEventListener('hashchange', (event) => {
    const { hash } = new URL(event.newURL);
    if (isInboxHash(hash)) return;
    event.stopImmediatePropagation();
    history.replaceState(null, '', event.oldURL);
    void openTab(inDashboard(hash));
  });
  addEventListener('click', (event) => {
    const link = event.target instanceof Element ? event.target.closest<HTMLAnchorElement>('a[href]') : null;
    if (link && !link.getAttribute('href')?.startsWith('#')) link.target = '_blank';
  });
}
