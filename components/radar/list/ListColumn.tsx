import type { ComponentChildren, VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { ExpiryWarnings } from '@/components/radar/ExpiryWarnings';
import { RADAR } from '@/components/radar/strings';
import { Icon } from '@/components/ui/Icon';
import { ProblemList } from '@/components/ui/Notice';
import { linkSearchedFor } from '@/lib/features/radar/report/filters';
import { healthOf } from '@/lib/features/radar/report/health';
import { allAwaiting, onlyNew } from '@/lib/features/radar/report/report';
import { countLine, skippedAccountLines, throttledSiteLines } from '@/lib/features/radar/report/strings';
import { EmptyList } from './EmptyList';
import { FailedReplies } from './FailedReplies';
import { Rows } from './Rows';
import { type KeyHelp, Shortcuts } from './Shortcuts';
import { SnoozeDialog } from './SnoozeDialog';
import { StatusBar } from './StatusBar';
import { Toolbar } from './Toolbar';
import type { List } from './use-list';
import { useListFocus } from './use-list-focus';
import { useListKeys } from './use-list-keys';
import './list.css';

interface Props {
  list: List;
  pageKeys?: KeyHelp[];
  /** What the page adds to the toolbar, under the toolbar, and above the rows. */
  tools?: ComponentChildren;
  filterBar?: ComponentChildren;
  notices?: ComponentChildren;
}

/** The rows of the current view, between the search field and the status line. */
export function ListColumn({ list, pageKeys = [], tools, filterBar, notices }: Props): VNode {
  const { snapshot, actions, cursor, snooze } = list;
  const [isHelpOpen, setHelpOpen] = useState(false);
  const showHelp = (): void => setHelpOpen(true);
  useListKeys(list, showHelp);
  const main = useListFocus(list);

  const now = Date.now();
  const health = healthOf(snapshot, now);
  const scanNotes = [...skippedAccountLines(snapshot), ...throttledSiteLines(snapshot, now)];
  const summary = useMemo(() => summaryOf(list), [list.report, list.name]);
  const link = linkSearchedFor(list.filters);
  return (
    <div class="radar">
      <Toolbar list={list}>{tools}</Toolbar>
      {filterBar}
      <main ref={main} tabIndex={-1} aria-busy={Boolean(list.isPartial)}>
        {health.state === 'failing' && <ProblemList problems={health.problems} openSettings={actions.openSettings} />}
        <ExpiryWarnings snapshot={snapshot} openSettings={actions.openSettings} />
        {notices}
        {scanNotes.length > 0 && (
          <p class="scan-notes">
            <Icon shape="pause" /> {scanNotes.join(' ')}
          </p>
        )}
        {link && (
          <button type="button" class="explain-link" onClick={() => actions.explain(link)}>
            <Icon shape="explain" /> {RADAR.filters.explainLink}
          </button>
        )}
        {cursor.rows.length ? (
          <section class="report" aria-label={RADAR.lists[list.name].name}>
            <p class="count-line">{summary}</p>
            <Rows key={list.name} list={list} />
          </section>
        ) : (
          !list.isPartial && <EmptyList list={list} health={health} />
        )}
      </main>
      <FailedReplies list={list} />
      <StatusBar list={list} showHelp={showHelp} />
      {snooze && <SnoozeDialog snooze={snooze.until} close={snooze.cancel} />}
      {isHelpOpen && (
        <Shortcuts pageKeys={pageKeys} readShortcut={actions.readShortcut} close={() => setHelpOpen(false)} />
      )}
    </div>
  );
}

function summaryOf({ name, report, ledger, isPartial }: List): string {
  if (isPartial) return '…';
  if (name === 'awaiting') return countLine(allAwaiting(report), name);
  return name === 'new' ? countLine(onlyNew(report.awaiting, ledger), name) : RADAR.lists[name].about;
}
