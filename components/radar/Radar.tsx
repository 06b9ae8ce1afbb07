import { useSignal } from '@preact/signals';
import type { ComponentChildren, VNode } from 'preact';
import type { JudgedPull } from '../../lib/model/records';
import type { Request } from '../../lib/model/verdict';
import { filtered, isFiltering, NO_FILTERS } from '../../lib/report/filters';
import { healthOf } from '../../lib/report/health';
import { buildReport, onlyNew } from '../../lib/report/report';
import { RADAR } from '../../lib/text/radar';
import { idleLines, type View } from '../../lib/text/report';
import { ExpiryWarnings } from '../shared/ExpiryWarnings';
import { Icon } from '../shared/Icon';
import { LinkButton } from '../shared/LinkButton';
import { ProblemList } from '../shared/Notice';
import { progressText } from '../shared/ScanProgress';
import { Aside } from './Aside';
import { type Desk, DeskContext, type RadarActions, type RadarState, useNewDesk } from './desk';
import { FilterBar, SearchField } from './FilterBar';
import { currentRow, moveFocus } from './focus';
import { EmptyReport, NoMatch } from './Placeholders';
import { ReportGroups } from './ReportGroups';
import { Shortcuts } from './Shortcuts';
import { SnoozeDialog } from './SnoozeDialog';
import { useKeys } from './use-keys';

interface Props {
  state: RadarState;
  actions: RadarActions;
  /** In the inbox, which has room for filters and a thread beside the list. */
  selected?: Desk['selected'];
  children?: ComponentChildren;
}

export function placeOf(pulls: JudgedPull[], key: string | undefined): { pull: JudgedPull; item: Request } | undefined {
  return pulls.flatMap((pull) =>
    pull.verdict.requests.flatMap((item) => (item.key === key && !item.closure ? { pull, item } : [])),
  )[0];
}

/** The list of requests, as the popup and the inbox both show it. */
export function Radar({ state: { snapshot, ledger, scanning }, actions, selected, children }: Props): VNode {
  const view = useSignal<View>('awaiting');
  const filters = useSignal(NO_FILTERS);
  const helping = useSignal(false);
  const desk = useNewDesk(snapshot, actions, selected);

  const onCurrent = (act: (item: Request, pull: JudgedPull) => void) => (): void => {
    const place = placeOf(snapshot.pulls, currentRow()?.dataset.key);
    if (place) act(place.item, place.pull);
  };
  useKeys({
    j: () => moveFocus(1),
    k: () => moveFocus(-1),
    e: onCurrent((item) => desk.decide(item, { kind: 'done' })),
    n: onCurrent((item) => desk.decide(item, { kind: 'not-for-me' })),
    s: onCurrent((item) => (desk.snoozing.value = item)),
    m: onCurrent((_item, pull) => desk.mute(pull)),
    u: desk.undo,
    '/': () => document.querySelector<HTMLElement>('[type="search"]')?.focus(),
    '?': () => (helping.value = true),
  });

  const now = Date.now();
  const health = healthOf(snapshot, now);
  const report = buildReport(filtered(snapshot, filters.value), now);
  const lists = { awaiting: report.awaiting, new: onlyNew(report.awaiting, ledger) };
  const entries = lists[view.value];
  const idle = idleLines(snapshot);
  const tab = (name: View): VNode => (
    <button type="button" aria-pressed={view.value === name} onClick={() => (view.value = name)}>
      {RADAR.views[name]} {lists[name].length > 0 && <span class="count">{lists[name].length}</span>}
    </button>
  );

  return (
    <DeskContext.Provider value={desk}>
      <div class="radar">
        <nav class="views" aria-label={RADAR.views.label}>
          {tab('awaiting')}
          {tab('new')}
          <SearchField filters={filters} />
        </nav>
        {selected && <FilterBar filters={filters} snapshot={snapshot} />}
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
          ) : isFiltering(filters.value) ? (
            <NoMatch clear={() => (filters.value = NO_FILTERS)} />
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
          <span class="last-scan" hidden={desk.said.value !== ''}>
            {RADAR.lastScan(snapshot.scan?.lastCompleteAt, now)}
          </span>
          <span role="status" class={desk.said.value && 'said'}>
            {desk.said.value || (scanning && progressText(snapshot.scan))}
          </span>
          {desk.undos.value.length > 0 && <LinkButton onClick={desk.undo}>{RADAR.triage.undo}</LinkButton>}
          <LinkButton onClick={actions.explain}>{RADAR.whyNotListed}</LinkButton>
          <button
            type="button"
            class="key"
            aria-label={RADAR.keys.heading}
            title={RADAR.keys.heading}
            onClick={() => (helping.value = true)}
          >
            ?
          </button>
        </footer>
      </div>
      {children}
      {desk.snoozing.value && <SnoozeDialog item={desk.snoozing.value} />}
      {helping.value && <Shortcuts readShortcut={actions.readShortcut} close={() => (helping.value = false)} />}
    </DeskContext.Provider>
  );
}
