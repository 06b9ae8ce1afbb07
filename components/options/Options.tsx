import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import type { Live, Snapshot } from '../../lib/model/records';
import { healthOf, isSetUp } from '../../lib/report/health';
import { TITLE } from '../../lib/text/report';
import { AlertSettings } from '../alerts/AlertSettings';
import { DigestSettings } from '../digest/DigestSettings';
import { Notice } from '../shared/Notice';
import type { OptionsActions } from './actions';
import { Nicknames } from './Nicknames';
import { Panel } from './Panel';
import { People } from './People';
import { Preferences } from './Preferences';
import { ScanStatus } from './ScanStatus';
import { SignInForm } from './SignInForm';
import { SitePanel } from './SitePanel';

interface State {
  snapshot: Snapshot;
  scanning: boolean;
}

export function Options({ live, actions }: { live: Live<State>; actions: OptionsActions }): VNode {
  return (
    <main>
      <header>
        <img src="/icon/96.png" alt="" width={40} height={40} />
        <div>
          <h1>{TITLE}</h1>
          <p class="muted">It only reads. A token stays in this browser and goes to its own forge alone.</p>
        </div>
      </header>
      {live.value ? (
        <Panels {...live.value} actions={actions} />
      ) : (
        <Notice title="The radar cannot open its data.">{live.failure}</Notice>
      )}
    </main>
  );
}

function Panels({ snapshot, scanning, actions }: State & { actions: OptionsActions }): VNode {
  const adding = useSignal(false);
  const { accounts } = snapshot;
  const sites = [...new Map(accounts.map((account) => [account.site, account])).values()];
  const close = (): void => {
    adding.value = false;
  };
  return (
    <>
      {sites.map((site) => (
        <SitePanel key={site.site} site={site} snapshot={snapshot} actions={actions} />
      ))}
      {adding.value || !accounts.length ? (
        <Panel title={accounts.length ? 'Add an account' : 'Connect an account'}>
          <SignInForm actions={actions} onDone={close} onCancel={accounts.length ? close : undefined} />
        </Panel>
      ) : (
        <button type="button" class="add" onClick={() => (adding.value = true)}>
          + Add an account
        </button>
      )}
      {isSetUp(healthOf(snapshot, Date.now())) && (
        <>
          <Panel title="Scanning">
            <Preferences settings={snapshot.settings} change={actions.changeSettings} />
          </Panel>
          <AlertSettings settings={snapshot.settings} change={actions.changeSettings} />
          <DigestSettings snapshot={snapshot} actions={actions.channels} />
          <Panel title="Your names">
            <Nicknames snapshot={snapshot} change={actions.changeSettings} />
          </Panel>
          <Panel title="People and automation">
            <People snapshot={snapshot} change={actions.changeSettings} />
          </Panel>
          <ScanStatus snapshot={snapshot} scanning={scanning} actions={actions} />
        </>
      )}
    </>
  );
}
