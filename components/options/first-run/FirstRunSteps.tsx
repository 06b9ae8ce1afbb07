import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { PendingRepositories } from '@/components/options/accounts/PendingRepositories';
import { SignInForm } from '@/components/options/accounts/SignInForm';
import { SitePanel } from '@/components/options/accounts/SitePanel';
import { TaskOutcome, useDataTask, useImport } from '@/components/options/data/data-task';
import { PageHeading } from '@/components/options/PageHeading';
import type { OptionsProps, OptionsState } from '@/components/options/props';
import { SETTINGS, FIRST_RUN as TEXT } from '@/components/options/strings';
import { ScanStatus } from '@/components/radar/settings/ScanStatus';
import { LinkButton } from '@/components/ui/LinkButton';
import { Panel } from '@/components/ui/Panel';
import { SECTION_HASHES } from '@/lib/core/page-links';
import { TITLE } from '@/lib/core/text/strings';
import type { Account } from '@/lib/core/types/account';
import { distinctBy } from '@/lib/core/utils/distinct';
import { healthOf, isSetUp } from '@/lib/features/radar/report/health';
import { hasScope } from '@/lib/integrations/forges/sync/scope';
import { STEPS, type Step, StepList } from './StepList';
import './first-run.css';

/** The three steps from a new installation to its first report. */
export function FirstRunSteps({ snapshot, isScanning, actions }: OptionsState & OptionsProps): VNode {
  const { accounts, settings } = snapshot;
  const sites = distinctBy(accounts, ({ site }) => site);
  const [wanted, setWanted] = useState<Step>(accounts.length ? 'choose' : 'connect');
  // The site that was just connected, whose panel is scrolled into view if it is not the only one.
  const [newSite, setNewSite] = useState('');
  // Each connection gets a new form, so that no token stays in a field.
  const [connectedCount, setConnectedCount] = useState(0);
  const task = useDataTask();
  const { chooseFile, picker } = useImport(task, actions);

  const furthest: Step = isSetUp(healthOf(snapshot, Date.now())) ? 'report' : accounts.length ? 'choose' : 'connect';
  const step = STEPS.indexOf(wanted) <= STEPS.indexOf(furthest) ? wanted : furthest;

  // A save ends long after the render in which it began, and has to go by the sites as they are then.
  const isAllChosen = useRef(false);
  isAllChosen.current = sites.every((site) => hasScope(site, settings));

  function onConnected({ site }: Account): void {
    setNewSite(site);
    setConnectedCount((count) => count + 1);
    setWanted('choose');
  }
  function onChosen(): void {
    if (isAllChosen.current) setWanted((latest) => (latest === 'choose' ? 'report' : latest));
  }

  return (
    <main class="first-run">
      <p class="brand">
        <img src="/icon/96.png" alt="" width={24} height={24} /> {TITLE}
      </p>
      <StepList current={step} furthest={furthest} go={setWanted} />
      <PageHeading {...TEXT.steps[step]} />
      {/* The other steps are hidden and not removed, so that what has been typed in them stays. */}
      <div class="panels connect" hidden={step !== 'connect'}>
        <Panel title={accounts.length ? SETTINGS.addAccount : SETTINGS.connectAccount}>
          <SignInForm
            key={connectedCount}
            actions={actions}
            onDone={onConnected}
            onCancel={accounts.length ? () => setWanted('choose') : undefined}
          />
        </Panel>
      </div>
      <div class="panels" hidden={step !== 'choose'}>
        {sites.map((site) => (
          <SitePanel
            key={site.site}
            site={site}
            snapshot={snapshot}
            actions={actions}
            isRevealed={sites.length > 1 && site.site === newSite}
            isFirstRun
            onChosen={onChosen}
          />
        ))}
      </div>
      {step === 'report' && <ScanStatus snapshot={snapshot} isScanning={isScanning} actions={actions} isFirst />}
      {settings.pendingRepositories.length > 0 && <PendingRepositories snapshot={snapshot} actions={actions} />}
      <footer>
        {step === 'connect' ? (
          <LinkButton onClick={chooseFile}>{TEXT.restore}</LinkButton>
        ) : (
          <LinkButton onClick={() => setWanted('connect')}>{SETTINGS.addAccount}</LinkButton>
        )}
        {step === 'report' && <a href={SECTION_HASHES.accounts}>{TEXT.allSettings}</a>}
      </footer>
      {picker}
      {step === 'connect' && <TaskOutcome task={task} />}
    </main>
  );
}
