import type { VNode } from 'preact';
import { Digest } from '@/components/radar/digest/Digest';
import { Explanations } from '@/components/radar/explain/Explanations';
import { FirstRun } from '@/components/radar/FirstRun';
import { Inbox, type InboxActions } from '@/components/radar/inbox/Inbox';
import { RADAR } from '@/components/radar/strings';
import { ErrorBoundary } from '@/components/ui/ErrorBoundary';
import { ErrorNotice } from '@/components/ui/ErrorNotice';
import type { FeatureTab } from '@/components/ui/feature-tab';
import { IconButton } from '@/components/ui/IconButton';
import { PullToolsContext } from '@/components/ui/PullTools';
import { useDoublePressGuard } from '@/components/ui/use-double-press-guard';
import type { Live } from '@/lib/core/messaging/live';
import { SHARED, TITLE } from '@/lib/core/text/strings';
import type { RadarState } from '@/lib/features/radar/actions';
import type { DigestActions, DigestState } from '@/lib/features/radar/digest/actions';
import type { Lookup } from '@/lib/features/radar/explain/types';
import { healthOf, isSetUp } from '@/lib/features/radar/report/health';
import { MoreTools } from './MoreTools';
import { Navigation } from './Navigation';
import { MASTHEAD } from './strings';

const NEW_TAB_ICON = { path: 'M7 3H3v10h10V9M9.5 2.5h4v4m0-4L8 8' };

export type DashboardState = RadarState &
  (
    | { tab: 'inbox' }
    | { tab: 'tools' }
    | { tab: 'digest'; digest: DigestState }
    | { tab: 'explain'; lookup: Lookup }
    | { tab: 'feature'; feature: FeatureTab; content: VNode }
  );

export interface DashboardActions extends InboxActions {
  digest: DigestActions;
  openSidePanel(): void;
  /** Opens the inbox that the side panel shows in a browser tab. */
  openInTab(): void;
}

interface Props {
  live: Live<DashboardState>;
  actions: DashboardActions;
  featureTabs: FeatureTab[];
  isSidePanel: boolean;
}

export function Dashboard({ live, actions, featureTabs, isSidePanel }: Props): VNode {
  useDoublePressGuard();
  const state = live.value;
  const currentTab = state?.tab === 'feature' ? state.feature.hash : state?.tab;
  const isOn = (feature: FeatureTab): boolean => state !== undefined && feature.isOn(state.snapshot.settings);
  return (
    <>
      <header class={isSidePanel ? 'masthead side-panel' : 'masthead'}>
        {isSidePanel ? (
          // The browser shows the extension's name and icon above the panel.
          <>
            <h1>{MASTHEAD.inbox}</h1>
            <IconButton icon={NEW_TAB_ICON} label={MASTHEAD.openInTab} onClick={actions.openInTab} />
          </>
        ) : (
          <>
            <img src="/icon/48.png" alt="" width={22} height={22} />
            <h1>{TITLE}</h1>
            <Navigation
              current={currentTab}
              features={featureTabs.filter((each) => isOn(each) || each.hash === currentTab)}
            />
            <IconButton icon="sidePanel" label={SHARED.openSidePanel} onClick={actions.openSidePanel} />
          </>
        )}
        <IconButton
          icon="scan"
          label={SHARED.scanNow}
          disabled={!state || state.snapshot.scanning}
          onClick={actions.scan}
        />
        <IconButton icon="settings" label={RADAR.settings} onClick={actions.openSettings} />
      </header>
      {state ? (
        <ErrorBoundary key={currentTab} isPage>
          <PullToolsContext.Provider value={featureTabs.filter(isOn).flatMap(({ pullTool }) => pullTool ?? [])}>
            <Tab state={state} actions={actions} featureTabs={featureTabs} />
          </PullToolsContext.Provider>
        </ErrorBoundary>
      ) : (
        <main class="page">
          <ErrorNotice title={SHARED.cannotOpen} fix={live.failure} />
        </main>
      )}
    </>
  );
}

function Tab({
  state,
  actions,
  featureTabs,
}: Pick<Props, 'actions' | 'featureTabs'> & { state: DashboardState }): VNode {
  if (state.tab === 'tools') return <MoreTools features={featureTabs} settings={state.snapshot.settings} />;
  if (state.tab === 'explain') return <Explanations {...state} openSettings={actions.openSettings} />;
  const health = healthOf(state.snapshot, Date.now());
  const needsOnlyAccount = state.tab === 'feature' && state.feature.requires === 'account';
  if (needsOnlyAccount ? health.state === 'needs-account' : !isSetUp(health))
    return <FirstRun hasAccount={health.state === 'needs-scope'} openSettings={actions.openSettings} />;
  if (state.tab === 'feature') return state.content;
  if (state.tab === 'inbox') return <Inbox state={state} actions={actions} />;
  return (
    <main class="page">
      <Digest state={state.digest} actions={actions.digest} />
    </main>
  );
}
