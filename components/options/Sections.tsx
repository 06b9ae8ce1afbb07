import type { ComponentChildren, VNode } from 'preact';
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
import { Panel } from '@/components/ui/Panel';
import type { SettingsSection } from '@/lib/core/page-links';
import { DIAGNOSTICS } from '@/lib/features/radar/diagnostics/strings';
import { healthOf, isSetUp } from '@/lib/features/radar/report/health';
import { Accounts } from './accounts/Accounts';
import { ChannelsPanel } from './channels/ChannelsPanel';
import { RestoreReminder } from './data/FinishRestoring';
import { YourData } from './data/YourData';
import { LlmPanel } from './llm/LlmPanel';
import { PageHeading } from './PageHeading';
import type { OptionsProps, OptionsState } from './props';
import { SectionLinks } from './SectionLinks';
import { SECTIONS } from './strings';

/** The sections in which a change starts a scan, and which therefore show how that goes. */
const SECTIONS_WITH_STATUS: SettingsSection[] = ['accounts', 'scans'];

export function Sections({ current, ...props }: OptionsState & OptionsProps & { current: SettingsSection }): VNode {
  const { snapshot, isScanning, restoreSteps, actions } = props;
  return (
    <div class="settings">
      <SectionLinks current={current} />
      <main>
        <PageHeading {...SECTIONS[current]} />
        {restoreSteps && current !== 'accounts' && <RestoreReminder />}
        {/* The other sections are hidden and not removed, so that what has been typed in them stays. */}
        {Object.entries(panelsOf(props)).map(([name, panels]) => (
          <div key={name} class="panels" hidden={name !== current}>
            {panels}
          </div>
        ))}
        {SECTIONS_WITH_STATUS.includes(current) && isSetUp(healthOf(snapshot, Date.now())) && (
          <ScanStatus snapshot={snapshot} isScanning={isScanning} actions={actions} />
        )}
      </main>
    </div>
  );
}

function panelsOf(props: OptionsState & OptionsProps): Record<SettingsSection, ComponentChildren> {
  const { snapshot, spending, encoder, secondOpinion, restoreSteps, actions, featurePanels, channelsInUse } = props;
  const { settings } = snapshot;
  const radarProps = { snapshot, changeSettings: actions.changeSettings };
  return {
    accounts: <Accounts snapshot={snapshot} restoreSteps={restoreSteps} actions={actions} />,
    scans: (
      <>
        <Panel title={RADAR_SETTINGS.scanning.title}>
          <EncoderNotice status={encoder} retry={actions.retryEncoder} />
          <Preferences {...radarProps} />
        </Panel>
        <AlertSettings {...radarProps} />
      </>
    ),
    people: (
      <>
        <Panel title={RADAR_SETTINGS.names.title}>
          <Nicknames {...radarProps} />
        </Panel>
        <Panel title={RADAR_SETTINGS.people.title}>
          <People {...radarProps} />
        </Panel>
      </>
    ),
    channels: (
      <>
        <ChannelsPanel saved={settings.channels} inUse={channelsInUse(settings)} actions={actions.channels} />
        <DigestSettings {...radarProps} />
        {featurePanels(settings)}
      </>
    ),
    model: (
      <>
        <LlmPanel saved={settings.model} spending={spending} actions={actions.llm} />
        <SecondOpinion {...radarProps} state={secondOpinion} retry={actions.retrySecondOpinion} />
      </>
    ),
    data: (
      <>
        <YourData hasRepositoryList={settings.repositories !== null} actions={actions} />
        <Panel title={DIAGNOSTICS.panel}>
          <p>
            {DIAGNOSTICS.panelHint} <DiagnosticsLink />
          </p>
        </Panel>
      </>
    ),
  };
}
