import browser from 'webextension-polyfill';
import { BacklogCounts } from '@/components/backlog/BacklogCounts';
import { Popup, type PopupActions, type PopupState } from '@/components/popup/Popup';
import { startPage } from '@/entrypoints/shared/page';
import { readJobState } from '@/lib/core/database/job-state';
import { watchStore } from '@/lib/core/messaging/live';
import { openPage } from '@/lib/core/open-page';
import { dashboardUrl, isInboxHash } from '@/lib/core/page-links';
import { openSidePanel } from '@/lib/core/side-panel';
import { afterPaint } from '@/lib/core/utils/after-paint';
import { radarActions, readRadar } from '@/lib/features/radar/actions';
import { inboxHash } from '@/lib/features/radar/inbox-address';
import { healthOf } from '@/lib/features/radar/report/health';
import { looksLikePullUrl } from '@/lib/integrations/forges/descriptions';
import '@/components/ui/theme.css';
import '@/components/popup/popup.css';

let hasShownFirstScreen = false;

async function readPopup(): Promise<PopupState> {
  const firstScreen = hasShownFirstScreen ? undefined : await readJobState('first-screen');
  hasShownFirstScreen = true;
  const [radar, backlog] = await Promise.all([readRadar(firstScreen), readJobState('backlog-counts')]);
  return { ...radar, footer: backlog && <BacklogCounts counts={backlog} /> };
}

/** The browser leaves the popup open if the inbox was the active tab already. This page can also be in a tab. */
async function closeIfPopup(): Promise<void> {
  if (!(await browser.tabs.getCurrent())) window.close();
}

const show = startPage('popup');

const { refresh, amend } = watchStore(readPopup, (live) => show(<Popup live={live} actions={actions} />));

const actions: PopupActions = {
  ...radarActions(amend),
  async explain(link) {
    const [{ url = '' } = {}] = await browser.tabs.query({ active: true, currentWindow: true });
    await browser.tabs.create({ url: dashboardUrl('explain', link ?? (looksLikePullUrl(url) ? url : '')) });
  },
  openInbox: (address) => openPage('/dashboard.html', inboxHash(address), isInboxHash).then(closeIfPopup),
  openSidePanel: () => openSidePanel().then(() => window.close()),
};

let { value: initial } = await refresh();
if (initial?.isPartial) {
  await afterPaint();
  initial = (await refresh()).value;
}
if (initial && healthOf(initial.snapshot, Date.now()).state === 'unscanned') actions.scan();
