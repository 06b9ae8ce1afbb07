import { reviewTab } from '@/components/ai-review/tab';
import { backlogTab } from '@/components/backlog/tab';
import { Dashboard, type DashboardActions, type DashboardState } from '@/components/dashboard/Dashboard';
import { debtTab } from '@/components/debt/tab';
import { startPage } from '@/entrypoints/shared/page';
import { watchStore } from '@/lib/core/messaging/live';
import { hashFor, linkIn, TOOLS_HASH } from '@/lib/core/page-links';
import { openSidePanel } from '@/lib/core/side-panel';
import { readReviewView, reviewActions } from '@/lib/features/ai-review/actions';
import { backlogActions, readBacklogView } from '@/lib/features/backlog/actions';
import { debtActions, readDebtView } from '@/lib/features/debt/actions';
import { radarActions, readRadar } from '@/lib/features/radar/actions';
import { digestActions, readDigestState } from '@/lib/features/radar/digest/actions';
import { lookUpExplanations } from '@/lib/features/radar/explain/look-up';
import { replyActions } from '@/lib/features/radar/replies/actions';
import { threadActions } from '@/lib/features/radar/thread/actions';
import { readPullStats } from '@/lib/integrations/forges/pull-stats';
import { readConversation } from '@/lib/integrations/forges/sync/conversation-store';
import { IS_SIDE_PANEL, keepToInbox, openInTab } from './side-panel';
import '@/components/ui/theme.css';
import '@/components/ui/forms.css';
import '@/components/dashboard/dashboard.css';
import '@/components/radar/explain/conversation.css';

/** Reads the data of the tab that the URL's hash names. The inbox is the default. */
async function readDashboard(): Promise<DashboardState> {
  const radar = await readRadar();
  const hash = IS_SIDE_PANEL ? '' : location.hash;
  const link = linkIn(hash, 'explain');
  if (link !== null)
    return { ...radar, tab: 'explain', lookup: await lookUpExplanations(link, radar.snapshot, refresh) };
  if (hash === '#digest') return { ...radar, tab: 'digest', digest: await readDigestState(radar.snapshot) };
  if (hash === TOOLS_HASH) return { ...radar, tab: 'tools' };
  for (const feature of featureTabs) {
    const content = await feature.load(hash, radar.snapshot);
    if (content) return { ...radar, tab: 'feature', feature, content };
  }
  return { ...radar, tab: 'inbox' };
}

if (IS_SIDE_PANEL) keepToInbox();

const show = startPage('dashboard');

const { refresh, write, amend } = watchStore(readDashboard, (live) =>
  show(<Dashboard live={live} actions={actions} featureTabs={featureTabs} isSidePanel={IS_SIDE_PANEL} />),
);

const featureTabs = [
  backlogTab(readBacklogView, backlogActions(write)),
  debtTab(readDebtView, debtActions(write)),
  reviewTab(readReviewView, reviewActions(write, refresh)),
];

const actions: DashboardActions = {
  ...radarActions(amend),
  explain: (link) => location.assign(hashFor('explain', link)),
  readConversation,
  readPullStats,
  thread: threadActions,
  reply: replyActions(write),
  digest: digestActions(write),
  openSidePanel,
  openInTab,
};

window.addEventListener('hashchange', refresh);
await refresh();
