import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import type { LedgerEntry, Live, Snapshot } from '../../lib/model/records';
import type { Request } from '../../lib/model/verdict';
import { healthOf, isSetUp } from '../../lib/report/health';
import { buildReport, onlyNew } from '../../lib/report/report';
import { idleLines, TITLE, type View } from '../../lib/text/report';
import { formatAgo } from '../../lib/text/times';
import { ExpiryWarnings } from '../shared/ExpiryWarnings';
import { Icon } from '../shared/Icon';
import { LinkButton } from '../shared/LinkButton';
import { Notice, ProblemList } from '../shared/Notice';
import { progressText } from '../shared/ScanProgress';
import { Aside } from './Aside';
import { EmptyReport, FirstRun } from './Placeholders';
import { ReportGroups } from './ReportGroups';

export interface PopupState {
  snapshot: Snapshot;
  /** As it was when the popup opened, so that New holds still while it is being read. */
  ledger: ReadonlyMap<string, LedgerEntry>;
  scanning: boolean;
}

export interface PopupActions {
  scan(): void;
  openSettings(): void;
  /** Opens the explanation of the pull request in front, or else a choice of them. */
  explain(): void;
  markSeen(item: Request): void;
}

export function Popup({ live, actions }: { live: Live<PopupState>; actions: PopupActions }): VNode {
  const state = live.value;
  const health = state && healthOf(state.snapshot, Date.now());
  const ready = health && isSetUp(health);
  return (
    <>
      <header class="masthead">
        <img src="/icon/48.png" alt="" width={20} height={20} />
        <h1>{TITLE}</h1>
        {ready && (
          <button type="button" aria-label="Scan now" title="Scan now" disabled={state.scanning} onClick={actions.scan}>
            <Icon name="scan" />
          </button>
        )}
        <button type="button" aria-label="Settings" title="Settings" onClick={actions.openSettings}>
          <Icon name="settings" />
        </button>
      </header>
      {ready && <Radar state={state} actions={actions} />}
      {health && !ready && <FirstRun hasAccount={health.state === 'needs-scope'} openSettings={actions.openSettings} />}
      {!state && (
        <main>
          <div class="problems">
            <Notice title="The radar cannot open its data.">{live.failure}</Notice>
          </div>
        </main>
      )}
    </>
  );
}

function Radar({
  state: { snapshot, ledger, scanning },
  actions,
}: {
  state: PopupState;
  actions: PopupActions;
}): VNode {
  const view = useSignal<View>('awaiting');
  const now = Date.now();
  const health = healthOf(snapshot, now);
  const report = buildReport(snapshot, now);
  const lists = { awaiting: report.awaiting, new: onlyNew(report.awaiting, ledger) };
  const entries = lists[view.value];
  const idle = idleLines(snapshot);
  const lastComplete = snapshot.scan?.lastCompleteAt;

  const tab = (name: View, label: string): VNode => (
    <button type="button" aria-pressed={view.value === name} onClick={() => (view.value = name)}>
      {label} {lists[name].length > 0 && <span class="count">{lists[name].length}</span>}
    </button>
  );

  return (
    <>
      <nav class="views" aria-label="View">
        {tab('awaiting', 'Awaiting')}
        {tab('new', 'New')}
      </nav>
      <main>
        {health.state === 'failing' && <ProblemList problems={health.problems} openSettings={actions.openSettings} />}
        <ExpiryWarnings snapshot={snapshot} openSettings={actions.openSettings} />
        {idle.length > 0 && (
          <p class="idle">
            <Icon name="pause" /> {idle.join(' ')}
          </p>
        )}
        {entries.length ? (
          <ReportGroups entries={entries} view={view.value} ledger={ledger} onSeen={actions.markSeen} />
        ) : (
          <EmptyReport
            health={health}
            view={view.value}
            scanning={scanning}
            snapshot={snapshot}
            doubts={report.notSure.flatMap(({ items }) => items).length}
          />
        )}
        <Aside report={report} />
      </main>
      <footer>
        <span>{lastComplete ? `Last complete scan ${formatAgo(lastComplete, now)}` : 'No complete scan yet'}</span>
        <span role="status">{scanning && progressText(snapshot.scan)}</span>
        <LinkButton onClick={actions.explain}>Why not listed?</LinkButton>
      </footer>
    </>
  );
}
