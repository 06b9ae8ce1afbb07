import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { RADAR } from '@/components/radar/strings';
import type { Instant } from '@/lib/core/types/conversation';
import type { RadarState } from '@/lib/features/radar/actions';
import type { FeedbackRequest } from '@/lib/features/radar/engine/types';
import type { InboxAddress } from '@/lib/features/radar/inbox-address';
import { replyStatusLookup } from '@/lib/features/radar/replies/status';
import { applyFilters, type Filters, NO_FILTERS } from '@/lib/features/radar/report/filters';
import type { Item } from '@/lib/features/radar/report/items';
import { buildReport, type RadarReport } from '@/lib/features/radar/report/report';
import {
  type ListName,
  listsOf,
  type Section,
  type ViewName,
  viewOf,
  withoutKeys,
} from '@/lib/features/radar/report/views';
import { seenMarkOf } from '@/lib/features/radar/triage/marks';
import { hiddenBy } from '@/lib/features/radar/triage/triage';
import type { TriageChange } from '@/lib/features/radar/triage/types';
import { type Command, type CommandContext, commandsFor, hide, type Target } from './commands';
import { type Cursor, useCursor } from './use-cursor';
import { type Selection, useSelection } from './use-selection';
import { type Triage, useTriage } from './use-triage';

export interface RadarActions {
  scan(): void;
  openSettings(): void;
  /** Opens the explanation of a link. Without one, it is that of the active tab, or else a list to choose from. */
  explain(link?: string): void;
  markSeen(requests: FeedbackRequest[]): void;
  changeTriage(change: TriageChange): Promise<void>;
  /** The browser's shortcut for the popup, if it has one. */
  readShortcut(): Promise<string | undefined>;
}

interface ListOptions {
  /** The inbox shows the current row's thread, so it always has a current row, and a click selects. */
  hasThread: boolean;
  initial?: InboxAddress;
  /** Shows an item's thread in the inbox, which for the popup is another page. */
  openThread(address: InboxAddress): void;
  /** The commands that only this page has. */
  pageCommands?(view: ViewName): Command[];
}

/** The state of the list that the popup and the inbox both show. */
export interface List extends RadarState {
  actions: RadarActions;
  hasThread: boolean;
  name: ListName;
  /** Goes to a list and, with a key, to that row. */
  show(name: ListName, key?: string): void;
  openThread: ListOptions['openThread'];
  undo(): void;
  filters: Filters;
  setFilters(filters: Filters): void;
  /** The report and its lists hold only what matches the filters. */
  report: RadarReport;
  lists: Record<ListName, Section[]>;
  cursor: Cursor;
  selection: Selection;
  triage: Triage;
  commands: Command[];
  decisionFor: CommandContext['decisionFor'];
  replyStatusOf: ReturnType<typeof replyStatusLookup>;
  /** Records that the user has looked at an item, which matters only for an answer. */
  markAnswerSeen(item: Item | undefined): void;
  /** Set while the user is being asked how long to snooze for. */
  snooze?: { until(time: Instant): void; cancel(): void };
}

export function useList(state: RadarState, actions: RadarActions, options: ListOptions): List {
  const { hasThread, initial, pageCommands } = options;
  const [{ name, shownAt }, setShown] = useState(() => ({ name: initial?.name ?? 'awaiting', shownAt: Date.now() }));
  const [filters, setFilters] = useState(NO_FILTERS);
  const [snoozeTarget, setSnoozeTarget] = useState<Target>();
  const triage = useTriage(state.snapshot.triage, actions.changeTriage);

  const { snapshot, report, lists, hiddenByDecision, replyStatusOf } = useMemo(() => {
    // An answer that is seen stays in the list until the user leaves the view, so that it does not vanish as it opens.
    const records = state.snapshot.triage.filter(({ kind, at }) => kind !== 'seen' || at < shownAt);
    const snapshot = { ...state.snapshot, triage: records };
    const report = buildReport(applyFilters(snapshot, filters), Date.now());
    return {
      snapshot,
      report,
      lists: listsOf(report, state.ledger),
      hiddenByDecision: hiddenBy(records, Date.now()),
      replyStatusOf: replyStatusLookup(snapshot),
    };
  }, [state.snapshot, filters, shownAt]);
  const decisionFor: List['decisionFor'] = (pull, item) => hiddenByDecision(pull, item?.comment ?? item);

  const sections = useMemo(
    () =>
      withoutKeys(
        lists[name],
        triage.unsaved.flatMap(({ leavingKeys }) => leavingKeys),
      ),
    [lists, name, triage.unsaved],
  );
  const cursor = useCursor(sections, {
    list: name,
    initialKey: initial?.key,
    startsOnFirst: hasThread,
    isAlwaysFolded: ({ pull }) => decisionFor(pull) !== undefined,
  });
  const selection = useSelection(cursor);
  // Whatever a filter hides must not stay selected out of sight.
  useLayoutEffect(() => void selection.clear(), [name, filters]);

  const context: CommandContext = {
    decisionFor,
    decide({ items }, change, status) {
      const { current } = cursor;
      const isOnCurrent = !items.length || current?.items.every((item) => items.includes(item));
      const returnKey = isOnCurrent ? current?.key : items[0]?.key;
      triage.decide({
        change,
        leavingKeys: [...items.map(({ key }) => key), ...change.map(([key]) => key)],
        message: RADAR.triage.several(status, items.length),
        returnKey,
      });
      if (selection.items.some((item) => items.includes(item))) selection.clear();
    },
    askForSnooze: setSnoozeTarget,
    reply: ({ key }) => options.openThread({ name, key, isReplying: true }),
    explain: actions.explain,
  };
  return {
    snapshot,
    ledger: state.ledger,
    isPartial: state.isPartial,
    actions,
    hasThread,
    name,
    show(next, key) {
      if (next !== name) setShown({ name: next, shownAt: Date.now() });
      if (key) cursor.moveTo(key);
    },
    openThread: options.openThread,
    undo: () => triage.undo().then((key) => key && cursor.moveTo(key)),
    filters,
    setFilters,
    report,
    lists,
    cursor,
    selection,
    triage,
    commands: [...commandsFor(viewOf(name), context), ...(pageCommands?.(viewOf(name)) ?? [])],
    decisionFor,
    replyStatusOf,
    markAnswerSeen(item) {
      if (item?.kind !== 'sent-request' || !item.comment.answer) return;
      const mark = seenMarkOf(item.comment, Date.now());
      if (!state.snapshot.triage.some(({ key }) => key === mark.key)) triage.record([[mark.key, mark]]);
    },
    snooze: snoozeTarget && {
      until: (time) => hide(context, snoozeTarget, 'snoozed', time),
      cancel: () => setSnoozeTarget(undefined),
    },
  };
}
