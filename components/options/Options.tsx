import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { DigestSettings } from '@/components/radar/digest/DigestSettings';
import { AlertSettings } from '@/components/radar/settings/AlertSettings';
import { EncoderNotice } from '@/components/radar/settings/EncoderNotice';
import { Nicknames } from '@/components/radar/settings/Nicknames';
import { People } from '@/components/radar/settings/People';
import { Preferences } from '@/components/radar/settings/Preferences';
import { ScanStatus } from '@/components/radar/settings/ScanStatus';
import { SecondOpinion } from '@/components/radar/settings/SecondOpinion';
import { RADAR_SETTINGS } from '@/components/radar/settings/strings';
import { DiagnosticsLink } from '@/components/ui/DiagnosticsLink';
import { ErrorNotice } from '@/components/ui/ErrorNotice';
import { Panel } from '@/components/ui/Panel';
import { useDoublePressGuard } from '@/components/ui/use-double-press-guard';
import type { Live } from '@/lib/core/messaging/live';
import type { RemainingSteps } from '@/lib/core/settings/restore-state';
import type { Settings } from '@/lib/core/settings/types';
import { SHARED, TITLE } from '@/lib/core/text/strings';
import type { Account } from '@/lib/core/types/account';
import { DIAGNOSTICS } from '@/lib/features/radar/diagnostics/strings';
import type { EncoderStatus } from '@/lib/features/radar/encoder/types';
import { healthOf, isSetUp } from '@/lib/features/radar/report/health';
import type { SecondOpinionJobState } from '@/lib/features/radar/second-opinion/types';
import type { Snapshot } from '@/lib/features/radar/types';
import type { Spending } from '@/lib/integrations/llm/types';
import { PendingRepositories } from './accounts/PendingRepositories';
import { SignInForm } from './accounts/SignInForm';
import { SitePanel } from './accounts/SitePanel';
import type { OptionsActions } from './actions';
import { type ChannelsInUse, ChannelsPanel } from './channels/ChannelsPanel';
import { FinishRestoring } from './data/FinishRestoring';
import { YourData } from './data/YourData';
import { LlmPanel } from './llm/LlmPanel';
import { SETTINGS } from './strings';

interface State {
  snapshot: Snapshot;
  isScanning: boolean;
  spending: Spending;
  encoder: EncoderStatus;
  secondOpinion: SecondOpinionJobState;
  /** What the user still has to do after restoring a backup, or null if nothing. */
  restoreSteps: RemainingSteps | null;
}

interface Props {
  actions: OptionsActions;
  /** The panels of the optional features, which this page does not import. */
  featurePanels(settings: Settings): ComponentChildren;
  channelsInUse(settings: Settings): ChannelsInUse;
}

export function Options({ live, ...props }: Props & { live: Live<State> }): VNode {
  useDoublePressGuard();
  return (
    <main>
      <header>
        <img src="/icon/96.png" alt="" width={40} height={40} />
        <div>
          <h1>{TITLE}</h1>
          <p class="muted">{SETTINGS.intro}</p>
        </div>
      </header>
      {live.value ? (
        <Panels {...live.value} {...props} />
      ) : (
        <ErrorNotice title={SHARED.cannotOpen} fix={live.failure} />
      )}
    </main>
  );
}

function Panels({
  snapshot,
  isScanning,
  spending,
  encoder,
  secondOpinion,
  restoreSteps,
  actions,
  featurePanels,
  channelsInUse,
}: State & Props): VNode {
  const [isAdding, setIsAdding] = useState(false);
  // The site that was just connected, whose panel is scrolled into view.
  const [newSite, setNewSite] = useState('');
  const { accounts, settings } = snapshot;
  const sites = [...new Map(accounts.map((account) => [account.site, account])).values()];
  const isReady = isSetUp(healthOf(snapshot, Date.now()));
  const hasOrRestoresAccounts = accounts.length > 0 || Boolean(restoreSteps?.accounts.length);
  const radarProps = { snapshot, changeSettings: actions.changeSettings };
  const closeForm = (): void => setIsAdding(false);
  const openForm = (): void => {
    setIsAdding(true);
    setNewSite('');
  };
  const onConnected = ({ site }: Account): void => {
    closeForm();
    setNewSite(site);
  };
  const channelPanels = (
    <>
      <ChannelsPanel saved={settings.channels} inUse={channelsInUse(settings)} actions={actions.channels} />
      <DigestSettings {...radarProps} />
    </>
  );
  const llmPanel = <LlmPanel saved={settings.model} spending={spending} actions={actions.llm} />;
  return (
    <>
      {restoreSteps && <FinishRestoring steps={restoreSteps} actions={actions} />}
      {sites.map((site) => (
        <SitePanel
          key={site.site}
          site={site}
          snapshot={snapshot}
          actions={actions}
          isRevealed={site.site === newSite}
        />
      ))}
      {isAdding || !hasOrRestoresAccounts ? (
        <Panel title={accounts.length ? SETTINGS.addAccount : SETTINGS.connectAccount}>
          <SignInForm actions={actions} onDone={onConnected} onCancel={hasOrRestoresAccounts ? closeForm : undefined} />
        </Panel>
      ) : (
        <button type="button" class="add" onClick={openForm}>
          + {SETTINGS.addAccount}
        </button>
      )}
      {settings.pendingRepositories.length > 0 && <PendingRepositories snapshot={snapshot} actions={actions} />}
      {isReady && (
        <>
          <Panel title={RADAR_SETTINGS.scanning.title}>
            <EncoderNotice status={encoder} retry={actions.retryEncoder} />
            <Preferences {...radarProps} />
          </Panel>
          <AlertSettings {...radarProps} />
          <Panel title={RADAR_SETTINGS.names.title}>
            <Nicknames {...radarProps} />
          </Panel>
          <Panel title={RADAR_SETTINGS.people.title}>
            <People {...radarProps} />
          </Panel>
          {channelPanels}
          {featurePanels(settings)}
          {llmPanel}
          <SecondOpinion {...radarProps} state={secondOpinion} retry={actions.retrySecondOpinion} />
        </>
      )}
      {!isReady && restoreSteps && (
        <>
          {channelPanels}
          {llmPanel}
        </>
      )}
      {/* The key keeps this panel's message while the panels before it come and go. */}
      <YourData key="your-data" hasRepositoryList={settings.repositories !== null} actions={actions} />
      <Panel title={DIAGNOSTICS.panel}>
        <p>
          {DIAGNOSTICS.panelHint} <DiagnosticsLink />
        </p>
      </Panel>
      {isReady && (
        <ScanStatus
          {...radarProps}
          isScanning={isScanning}
          scan={actions.scan}
          requestPermission={actions.requestPermission}
        />
      )}
    </>
  );
}
