import browser from 'webextension-polyfill';
import { BacklogCounts } from '@/components/backlog/BacklogCounts';
import { Popup, type PopupActions, type PopupState } from '@/components/popup/Popup';
import { startPage } from '@/entrypoints/shared/page';
import { readJobState } from '@/lib/core/database/job-state';
import { watchStore } from '@/lib/core/messaging/live';
import { dashboardUrl } from '@/lib/core/page-links';
import { openSidePanel } from '@/lib/core/side-panel';
import { radarActions, readRadar } from '@/lib/features/radar/actions';
import { inboxHash } from '@/lib/features/radar/inbox-address';
import { healthOf } from '@/lib/features/radar/report/health';
import { looksLikePullUrl } from '@/lib/integrations/forges/descriptions';
import '@/components/ui/theme.css';
import '@/components/popup/popup.css';

async function readPopup(): Promise<PopupState> {
  const [radar, backlog] = await Promise.all([readRadar(), readJobState('backlog-counts')]);
  return { ...radar, footer: backlog && <BacklogCounts counts={backlog} /> };
}

const show = startPage('popup');

const { refresh, write } = watchStore(readPopup, (live) => show(<Popup live={live} actions={actions} />));

const actions: PopupActions = {
  ...radarActions(write),
  async explain(link) {
    const [{ url = '' } = {}] = await browser.tabs.query({ active: true, currentWindow: true });
    await browser.tabs.create({ url: dashboardUrl('explain', link ?? (looksLikePullUrl(url) ? url : '')) });
  },
  openInbox: (address) => browser.tabs.create({ url: `/dashboard.html${inboxHash(address)}` }),
  openSidePanel: () => openSidePanel().then(() => window.close()),
};

const { value: initial } = await refresh();
if (initial && healthOf(initial.snapshot, Date.now()).state === 'unscanned') actions.scan();
