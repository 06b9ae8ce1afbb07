import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { ListColumn } from '@/components/radar/list/ListColumn';
import { type RadarActions, useList } from '@/components/radar/list/use-list';
import { ViewTabs } from '@/components/radar/list/ViewTabs';
import { OrphanedDrafts } from '@/components/radar/reply/OrphanedDrafts';
import { RADAR } from '@/components/radar/strings';
import { useKeyboardShortcuts } from '@/components/radar/use-keyboard-shortcuts';
import { Icon } from '@/components/ui/Icon';
import type { PullRef, PullStats } from '@/lib/core/types/conversation';
import type { Result } from '@/lib/core/types/problem';
import type { RadarState } from '@/lib/features/radar/actions';
import { parseInboxHash } from '@/lib/features/radar/inbox-address';
import { isFiltering, NO_FILTERS } from '@/lib/features/radar/report/filters';
import { findItem } from '@/lib/features/radar/report/views';
import { copyForAgentCommand, copyForStandUp } from './copying';
import { FilterBar } from './FilterBar';
import { Pane, type PaneActions } from './Pane';
import { INBOX } from './strings';
import { useInboxAddress } from './use-inbox-address';
import { usePullStats } from './use-pull-stats';
import './inbox.css';

export interface InboxActions extends RadarActions, PaneActions {
  readPullStats(pull: PullRef): Promise<Result<PullStats>>;
}

const STAND_UP_ICON = { path: 'M5.5 3h-2v11h9V3h-2m-5-1h5v2.5h-5ZM6 8h4m-4 3h4' };
const FILTER_ICON = { path: 'M2.5 4.5h11M4.5 8h7M6.5 11.5h3' };

/** The dashboard's first tab and the side panel: the views, the list, and the current row's thread. */
export function Inbox({ state, actions }: { state: RadarState; actions: InboxActions }): VNode {
  const [initial] = useState(() => parseInboxHash(location.hash));
  const [replyRequest, setReplyRequest] = useState({ key: initial.isReplying ? initial.key : undefined, count: 1 });
  // A narrow inbox shows either the list or the thread.
  const [isThreadOpen, setThreadOpen] = useState(Boolean(initial.key));
  const [isFilterBarOpen, setFilterBarOpen] = useState(false);
  const stats = usePullStats(actions.readPullStats);
  const snapshot = useMemo(() => withStats(state.snapshot, stats.byUrl), [state.snapshot, stats.byUrl]);

  const notify = (message: string): void => list.triage.notify(message);
  const list = useList({ ...state, snapshot }, actions, {
    hasThread: true,
    initial,
    pageCommands: (view) => (view === 'to-review' ? [] : [copyForAgentCommand(actions.thread, notify)]),
    openThread({ name = 'awaiting', key, isReplying }) {
      if (name !== list.name || key !== list.cursor.current?.key || !isReplying) list.show(name, key);
      // An item that a filter leaves out could not be shown.
      if (!findItem(list.lists, (item) => item.key === key)) list.setFilters(NO_FILTERS);
      setThreadOpen(true);
      if (!isReplying) return;
      list.selection.clear();
      setReplyRequest(({ count }) => ({ key, count: count + 1 }));
    },
  });
  const { name, cursor, filters } = list;
  const currentKey = cursor.current?.key;

  useInboxAddress(list);
  useEffect(
    () => stats.lookUp(name === 'to-review' ? list.report.toReview.map(({ pull }) => pull) : []),
    [name, state.snapshot],
  );
  // Coming back to a row must not put the focus in its reply box again.
  useEffect(
    () => setReplyRequest((request) => (request.key === currentKey ? request : { ...request, key: undefined })),
    [currentKey],
  );

  // Once a list has been emptied, the next one opens as a list.
  useEffect(() => {
    if (!currentKey && !document.querySelector('.reply-box')) setThreadOpen(false);
  }, [currentKey]);

  function closeThread(): void {
    setThreadOpen(false);
    setReplyRequest(({ count }) => ({ key: undefined, count }));
    cursor.moveTo(currentKey);
  }
  useKeyboardShortcuts(isThreadOpen ? { Escape: closeThread } : {});

  // The button is in the sidebar where there is one, and otherwise in the toolbar.
  const standUpButton = (
    <button
      type="button"
      class="stand-up"
      title={INBOX.copyForStandUp}
      onClick={() => copyForStandUp(snapshot, notify)}
    >
      <Icon shape={STAND_UP_ICON} />
      <span>{INBOX.copyForStandUp}</span>
    </button>
  );
  const hasFilters = isFiltering({ ...filters, search: '' });
  return (
    <div class={isThreadOpen ? 'inbox shows-thread' : 'inbox'}>
      <ViewTabs list={list}>{standUpButton}</ViewTabs>
      <ListColumn
        list={list}
        pageKeys={INBOX.keys}
        tools={
          <>
            {standUpButton}
            <button
              type="button"
              class="icon-button"
              aria-label={RADAR.filters.label}
              title={RADAR.filters.label}
              aria-expanded={isFilterBarOpen || hasFilters}
              onClick={() => setFilterBarOpen(!isFilterBarOpen)}
            >
              <Icon shape={FILTER_ICON} />
            </button>
          </>
        }
        filterBar={(isFilterBarOpen || hasFilters) && <FilterBar list={list} />}
        notices={<OrphanedDrafts snapshot={list.snapshot} actions={actions.reply} />}
      />
      <Pane
        list={list}
        actions={actions}
        focusRequest={replyRequest.key === currentKey ? replyRequest.count : 0}
        close={closeThread}
      />
    </div>
  );
}

function withStats(snapshot: RadarState['snapshot'], byUrl: ReadonlyMap<string, PullStats>): RadarState['snapshot'] {
  if (!byUrl.size) return snapshot;
  const pulls = snapshot.pulls.map((pull) =>
    byUrl.has(pull.url) ? { ...pull, stats: { ...pull.stats, ...byUrl.get(pull.url) } } : pull,
  );
  return { ...snapshot, pulls };
}
