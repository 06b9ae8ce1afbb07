import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Icon } from '@/components/ui/Icon';
import { LinkButton } from '@/components/ui/LinkButton';
import { ProblemList } from '@/components/ui/Notice';
import { useFocusRecovery } from '@/components/ui/use-focus-recovery';
import type { RadarState } from '@/lib/features/radar/actions';
import type { FeedbackRequest } from '@/lib/features/radar/engine/types';
import { applyFilters, isFiltering, NO_FILTERS } from '@/lib/features/radar/report/filters';
import { hasProvisionalVerdicts, healthOf } from '@/lib/features/radar/report/health';
import { allAwaiting, buildReport, onlyNew } from '@/lib/features/radar/report/report';
import { skippedAccountLines, throttledSiteLines, type View } from '@/lib/features/radar/report/strings';
import type { TriageKind } from '@/lib/features/radar/triage/types';
import type { JudgedPull } from '@/lib/features/radar/types';
import { ExpiryWarnings } from './ExpiryWarnings';
import { FilterBar, SearchField } from './FilterBar';
import { currentRow, focusedRow, moveFocus, rememberFocus } from './focus';
import { EmptyReport, NoMatch } from './Placeholders';
import { ReportGroups } from './ReportGroups';
import { isPausing, progressText } from './ScanProgress';
import { SecondaryLists } from './SecondaryLists';
import { Shortcuts } from './Shortcuts';
import { SnoozeDialog } from './SnoozeDialog';
import { RADAR } from './strings';
import { TRIAGE_ACTIONS } from './triage-actions';
import { useKeyboardShortcuts } from './use-keyboard-shortcuts';
import { useRenderedCardCount } from './use-rendered-card-count';
import { type RadarActions, TriageContext, type TriageController, useTriageController } from './use-triage';

interface Props {
  state: RadarState;
  actions: RadarActions;
  /** Given by the inbox, which has room for filters and a thread beside the list. */
  selection?: TriageController['selection'];
  children?: ComponentChildren;
}

/** Finds the open request with this key, and its pull request. */
export function findOpenRequest(
  pulls: JudgedPull[],
  key: string | undefined,
): { pull: JudgedPull; item: FeedbackRequest } | undefined {
  return pulls.flatMap((pull) =>
    pull.verdict.requests.flatMap((item) => (item.key === key && !item.closure ? { pull, item } : [])),
  )[0];
}

/** The list of requests, as the popup and the inbox both show it. */
export function Radar({ state: { snapshot, ledger }, actions, selection, children }: Props): VNode {
  const [view, setView] = useState<View>('awaiting');
  const [filters, setFilters] = useState(NO_FILTERS);
  const [isHelpOpen, setHelpOpen] = useState(false);
  const triage = useTriageController(snapshot, actions, selection);
  const radar = useFocusRecovery<HTMLDivElement>(rememberFocus());

  function triageCurrentRow(kind: TriageKind): void {
    const current = findOpenRequest(snapshot.pulls, currentRow()?.dataset.key);
    // In the inbox, a request that was just hidden stays selected. A second key must not act on it, unless the user has
    // moved the focus to its row in the Hidden list.
    if (current && (focusedRow() || !triage.decisionFor(current.pull, current.item)))
      triage.apply(kind, current.pull, current.item);
  }
  useKeyboardShortcuts(
    {
      j: () => moveFocus(1),
      k: () => moveFocus(-1),
      ...Object.fromEntries(TRIAGE_ACTIONS.map(({ key, kind }) => [key, () => triageCurrentRow(kind)])),
      u: triage.undo,
      '/': () => document.querySelector<HTMLElement>('[type="search"]')?.focus(),
      '?': () => setHelpOpen(true),
    },
    // These keys repeat while they are held down.
    ['j', 'k'],
  );

  const now = Date.now();
  const health = healthOf(snapshot, now);
  const isReading = hasProvisionalVerdicts(snapshot);
  const report = buildReport(applyFilters(snapshot, filters), now);
  const lists = { awaiting: allAwaiting(report), new: onlyNew(report.awaiting, ledger) };
  const entries = lists[view];
  const cardCount = useRenderedCardCount(entries.length);
  const scanNotes = [...skippedAccountLines(snapshot), ...throttledSiteLines(snapshot, now)];
  const renderViewButton = (name: View): VNode => (
    <button type="button" aria-pressed={view === name} onClick={() => setView(name)}>
      {RADAR.views[name]} {lists[name].length > 0 && <span class="count">{lists[name].length}</span>}
    </button>
  );

  return (
    <TriageContext.Provider value={triage}>
      <div ref={radar} class="radar">
        <nav class="views" aria-label={RADAR.views.label}>
          {renderViewButton('awaiting')}
          {renderViewButton('new')}
          <SearchField filters={filters} change={setFilters} />
        </nav>
        {selection && <FilterBar filters={filters} change={setFilters} snapshot={snapshot} />}
        <main tabIndex={-1} aria-busy={cardCount < entries.length}>
          {health.state === 'failing' && <ProblemList problems={health.problems} openSettings={actions.openSettings} />}
          <ExpiryWarnings snapshot={snapshot} openSettings={actions.openSettings} />
          {scanNotes.length > 0 && (
            <p class="scan-notes">
              <Icon shape="pause" /> {scanNotes.join(' ')}
            </p>
          )}
          {entries.length ? (
            <ReportGroups
              entries={entries}
              cardCount={cardCount}
              view={view}
              ledger={ledger}
              onSeen={actions.markSeen}
            />
          ) : isFiltering(filters) ? (
            <NoMatch clear={() => setFilters(NO_FILTERS)} />
          ) : (
            <EmptyReport
              health={health}
              view={view}
              snapshot={snapshot}
              report={report}
              showAwaiting={() => setView('awaiting')}
            />
          )}
          <SecondaryLists report={report} />
        </main>
        <footer>
          <span class="last-scan" hidden={triage.message !== '' || isPausing(snapshot)}>
            {RADAR.lastScan(snapshot.scan?.lastCompleteAt, now)}
          </span>
          <span role="status" class={triage.message && 'message'}>
            {triage.message ||
              (snapshot.scanning ? progressText(snapshot.scan) : isReading && `${RADAR.empty.catchingUp}…`)}
          </span>
          {triage.canUndo && <LinkButton onClick={triage.undo}>{RADAR.triage.undo}</LinkButton>}
          <LinkButton onClick={actions.explain}>{RADAR.whyNotListed}</LinkButton>
          <button
            type="button"
            class="key"
            aria-label={RADAR.keys.heading}
            title={RADAR.keys.heading}
            onClick={() => setHelpOpen(true)}
          >
            ?
          </button>
        </footer>
      </div>
      {children}
      {triage.snoozeTarget && <SnoozeDialog item={triage.snoozeTarget} />}
      {isHelpOpen && <Shortcuts readShortcut={actions.readShortcut} close={() => setHelpOpen(false)} />}
    </TriageContext.Provider>
  );
}
