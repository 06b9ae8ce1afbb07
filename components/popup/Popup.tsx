import type { ComponentChildren, VNode } from 'preact';
import { FirstRun } from '@/components/radar/FirstRun';
import { ListColumn } from '@/components/radar/list/ListColumn';
import { type RadarActions, useList } from '@/components/radar/list/use-list';
import { ViewTabs } from '@/components/radar/list/ViewTabs';
import { RADAR } from '@/components/radar/strings';
import { ErrorNotice } from '@/components/ui/ErrorNotice';
import { IconButton } from '@/components/ui/IconButton';
import { useDoublePressGuard } from '@/components/ui/use-double-press-guard';
import type { Live } from '@/lib/core/messaging/live';
import { SHARED, TITLE } from '@/lib/core/text/strings';
import type { RadarState } from '@/lib/features/radar/actions';
import type { InboxAddress } from '@/lib/features/radar/inbox-address';
import { healthOf, isSetUp } from '@/lib/features/radar/report/health';

export interface PopupState extends RadarState {
  /** What optional features show under the radar's list. */
  footer?: ComponentChildren;
}

export interface PopupActions extends RadarActions {
  openInbox(address: InboxAddress): void;
  openSidePanel(): void;
}

export function Popup({ live, actions }: { live: Live<PopupState>; actions: PopupActions }): VNode {
  useDoublePressGuard();
  const state = live.value;
  const health = state && healthOf(state.snapshot, Date.now());
  const isReady = health && isSetUp(health);
  return (
    <>
      <header class="masthead">
        <img src="/icon/48.png" alt="" width={20} height={20} />
        <h1>{TITLE}</h1>
        {isReady && <IconButton icon="inbox" label={RADAR.openInbox} onClick={() => actions.openInbox({})} />}
        {isReady && <IconButton icon="sidePanel" label={SHARED.openSidePanel} onClick={actions.openSidePanel} />}
        {isReady && (
          <IconButton icon="scan" label={SHARED.scanNow} disabled={state.snapshot.scanning} onClick={actions.scan} />
        )}
        <IconButton icon="settings" label={RADAR.settings} onClick={actions.openSettings} />
      </header>
      {isReady && <PopupList state={state} actions={actions} />}
      {isReady && state.footer}
      {health && !isReady && (
        <FirstRun hasAccount={health.state === 'needs-scope'} openSettings={actions.openSettings} />
      )}
      {!state && (
        <main class="failure">
          <ErrorNotice title={SHARED.cannotOpen} fix={live.failure} />
        </main>
      )}
    </>
  );
}

function PopupList({ state, actions }: { state: RadarState; actions: PopupActions }): VNode {
  // The popup closes on any click outside it, so a reply is written in the inbox.
  const list = useList(state, actions, { hasThread: false, openThread: actions.openInbox });
  return (
    <>
      <ViewTabs list={list} />
      <ListColumn list={list} />
    </>
  );
}
