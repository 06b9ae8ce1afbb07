import browser from 'webextension-polyfill';
import { announceChange } from '@/lib/core/messaging/send';
import { type Badge, badgeOf, failureBadge } from '@/lib/features/radar/report/badge';
import { saveFirstScreen } from '@/lib/features/radar/store/first-screen';
import { readSnapshot } from '@/lib/features/radar/store/snapshot';
import { announceChangeToTabs } from '@/lib/integrations/forges/pull-tabs';

const COLOURS: Record<Badge['tone'], string> = {
  blocking: '#cf222e',
  awaiting: '#0f766e',
  failing: '#9a6700',
  neutral: '#6e7781',
};

/** Each refresh reads the whole store, so a refresh for every batch would make a large scan quadratic. */
const MIN_REFRESH_INTERVAL_MS = 400;
let refreshTimer: ReturnType<typeof setTimeout> | undefined;

/** Updates the toolbar button: its badge, and what its popup reads first. */
export async function paintBadge(): Promise<void> {
  const snapshot = readSnapshot();
  const { text, tone, title } = await snapshot.then((read) => badgeOf(read, Date.now()), failureBadge);
  await Promise.all([
    // Without this note the popup is only slower, and the badge reports a store that cannot be read.
    snapshot.then((read) => saveFirstScreen(read, Date.now())).catch(() => {}),
    browser.action.setBadgeText({ text }),
    browser.action.setBadgeBackgroundColor({ color: COLOURS[tone] }),
    browser.action.setBadgeTextColor({ color: '#ffffff' }),
    browser.action.setTitle({ title }),
  ]);
}

/** Updates the badge, the extension's pages and every open pull request page from the store. */
export async function refreshViews(): Promise<void> {
  clearTimeout(refreshTimer);
  refreshTimer = undefined;
  await paintBadge();
  announceChange();
  await announceChangeToTabs();
}

/** Combines changes that come in quick succession into one refresh. */
export function refreshViewsSoon(): void {
  refreshTimer ??= setTimeout(refreshViews, MIN_REFRESH_INTERVAL_MS);
}
