import type { ComponentChildren, VNode } from 'preact';
import type { Live, Snapshot } from '../../lib/model/records';
import { healthOf, isSetUp } from '../../lib/report/health';
import { TITLE } from '../../lib/report/wording';
import { Notice } from '../shared/Notice';
import { AccountPanel } from './AccountPanel';
import type { OptionsActions } from './actions';
import { People } from './People';
import { Preferences } from './Preferences';
import { ScanStatus } from './ScanStatus';
import { ScopeForm } from './ScopeForm';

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
          <p class="muted">It only reads. Your token stays in this browser and goes to GitHub alone.</p>
        </div>
      </header>
      {live.value ? (
        <Steps {...live.value} actions={actions} />
      ) : (
        <Notice title="The radar cannot open its data.">{live.failure}</Notice>
      )}
    </main>
  );
}

function Steps({ snapshot, scanning, actions }: State & { actions: OptionsActions }): VNode {
  const { settings, accounts } = snapshot;
  const [account] = accounts;
  const ready = isSetUp(healthOf(snapshot, Date.now()));
  return (
    <>
      <Panel title="1. Connect GitHub">
        <AccountPanel account={account} settings={settings} actions={actions} />
      </Panel>
      <Panel title="2. Choose what to scan">
        {account ? (
          <ScopeForm account={account} settings={settings} actions={actions} />
        ) : (
          <p class="muted">Connect GitHub first.</p>
        )}
        {ready && <ScanStatus snapshot={snapshot} scanning={scanning} scan={actions.scan} />}
      </Panel>
      {ready && (
        <>
          <Panel title="Scanning">
            <Preferences settings={settings} change={actions.changeSettings} />
          </Panel>
          <Panel title="People and automation">
            <People snapshot={snapshot} change={actions.changeSettings} />
          </Panel>
        </>
      )}
    </>
  );
}

function Panel({ title, children }: { title: string; children: ComponentChildren }): VNode {
  return (
    <section class="panel" aria-label={title}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}
