import type { ComponentChildren, VNode } from 'preact';
import { FirstRun } from '@/components/radar/Placeholders';
import { Radar } from '@/components/radar/Radar';
import { RADAR } from '@/components/radar/strings';
import type { RadarActions } from '@/components/radar/use-triage';
import { ErrorNotice } from '@/components/ui/ErrorNotice';
import { IconButton } from '@/components/ui/IconButton';
import { useDoublePressGuard } from '@/components/ui/use-double-press-guard';
import type { Live } from '@/lib/core/messaging/live';
import { SHARED, TITLE } from '@/lib/core/text/strings';
import type { RadarState } from '@/lib/features/radar/actions';
import { healthOf, isSetUp } from '@/lib/features/radar/report/health';

export interface PopupState extends RadarState {
  /** What optional features show under the radar's list. */
  footer?: ComponentChildren;
}

export function Popup({
  live,
  actions,
  openInbox,
  openSidePanel,
}: {
  live: Live<PopupState>;
  actions: RadarActions;
  openInbox(): void;
  openSidePanel(): void;
}): VNode {
  useDoublePressGuard();
  const state = live.value;
  const health = state && healthOf(state.snapshot, Date.now());
  const isReady = health && isSetUp(health);
  return (
    <>
      <header class="masthead">
        <img src="/icon/48.png" alt="" width={20} height={20} />
        <h1>{TITLE}</h1>
        {isReady && <IconButton icon="inbox" label={RADAR.openInbox} onClick={openInbox} />}
        {isReady && <IconButton icon="sidePanel" label={SHARED.openSidePanel} onClick={openSidePanel} />}
        {isReady && (
          <IconButton icon="scan" label={SHARED.scanNow} disabled={state.snapshot.scanning} onClick={actions.scan} />
        )}
        <IconButton icon="settings" label={RADAR.settings} onClick={actions.openSettings} />
      </header>
      {isReady && <Radar state={state} actions={actions} />}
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
