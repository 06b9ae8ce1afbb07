import type { Alert } from '@/lib/core/notifications/types';
import type { FeedbackRequest } from '@/lib/features/radar/engine/types';
import type { Entry } from '@/lib/features/radar/report/report';
import type { TriagedRequest } from '@/lib/features/radar/triage/marks';
import type { JudgedPull, LedgerEntry } from '@/lib/features/radar/types';
import { ALERTS } from './strings';
import type { AlertRecord } from './types';

/** More alerts than this at once are replaced by one summary. */
const MAX_SEPARATE_ALERTS = 3;

interface ItemOnPull {
  pull: JudgedPull;
  item: TriagedRequest;
}

interface AlertInputs {
  /** The requests that await the user. */
  awaiting: Entry[];
  /** The requests that a triage decision hides. */
  hidden: Entry[];
  /** The requests that the user has already seen, or been sent in a digest, by key. */
  ledger: ReadonlyMap<string, LedgerEntry>;
  /** The stored records of these requests, and of any other whose notification is still showing. */
  alerted: AlertRecord[];
  /** `notify` shows the alerts that are due, `silent` only records them, and `defer` leaves them for a later scan. */
  mode: 'notify' | 'silent' | 'defer';
  /** Whether a request was made before scans covered its repository. Such a request is recorded without an alert. */
  isPreexisting(pull: JudgedPull, item: FeedbackRequest): boolean;
  /** Whether a request's alert is left for later, whatever the mode. */
  isHeld?(pull: JudgedPull, item: FeedbackRequest): boolean;
  inboxUrl: string;
}

const flattenItems = (entries: Entry[]): ItemOnPull[] =>
  entries.flatMap(({ pull, items }) => items.map((item) => ({ pull, item })));

/** Decides which notifications to show and to dismiss, and which records to save. */
export function planAlerts({ awaiting, hidden, ledger, alerted, mode, isPreexisting, isHeld, inboxUrl }: AlertInputs): {
  show: Alert[];
  dismiss: string[];
  save: AlertRecord[];
} {
  const records = new Map(alerted.map((record) => [record.key, record]));
  const awaitingItems = flattenItems(awaiting);
  // An edit is no reason for a second alert: most only correct a typo.
  const hasNoRecord = ({ item }: ItemOnPull): boolean => !records.has(item.key);
  const hasBecomeBlocking = ({ item }: ItemOnPull): boolean =>
    item.blocking !== null && records.get(item.key)?.blocking === false;
  const isNew = (each: ItemOnPull): boolean =>
    hasNoRecord(each) && !ledger.has(each.item.key) && !each.item.isConfirmed && !isPreexisting(each.pull, each.item);
  // A provisional verdict neither raises an alert nor is recorded.
  const isFinal = ({ pull }: ItemOnPull): boolean => !pull.provisional;
  const due = awaitingItems.filter(isFinal).filter((each) => isNew(each) || hasBecomeBlocking(each));
  const ready = mode === 'defer' ? [] : due.filter(({ pull, item }) => !isHeld?.(pull, item));
  const announced = mode === 'notify' ? ready : [];
  const needsSummary = announced.length > MAX_SEPARATE_ALERTS;

  const recordsToSave = new Map<string, AlertRecord>();
  const awaitingKeys = new Set(awaitingItems.map(({ item }) => item.key));
  // A request that no longer awaits gives up its notification. A notification's id is the URL that it opens.
  for (const record of alerted)
    if (record.shownIn && !awaitingKeys.has(record.key)) recordsToSave.set(record.key, { ...record, shownIn: null });
  // Items that the user has seen or hidden are recorded too, so that they do not raise an alert later.
  for (const each of [...awaitingItems, ...flattenItems(hidden)].filter(isFinal)) {
    const { key, blocking, url } = each.item;
    const needsSaving = due.includes(each) ? ready.includes(each) : hasNoRecord(each);
    if (!needsSaving) continue;
    const shownIn = announced.includes(each) ? (needsSummary ? inboxUrl : url) : null;
    recordsToSave.set(key, { key, blocking: blocking !== null || Boolean(records.get(key)?.blocking), shownIn });
  }

  // A summary is shared by several requests, so it is dismissed only when no record refers to it any more.
  const stillShown = new Set([...new Map([...records, ...recordsToSave]).values()].map(({ shownIn }) => shownIn));
  return {
    show: needsSummary
      ? [summaryAlert(announced, inboxUrl)]
      : announced.map(({ pull, item }) => ({
          url: item.url,
          title: ALERTS.title(item),
          message: ALERTS.message(pull, item),
        })),
    dismiss: [...new Set(alerted.flatMap(({ shownIn }) => (shownIn && !stillShown.has(shownIn) ? shownIn : [])))],
    save: [...recordsToSave.values()],
  };
}

function summaryAlert(announced: ItemOnPull[], url: string): Alert {
  return {
    url,
    title: ALERTS.summaryTitle(announced.length, announced.filter(({ item }) => item.blocking).length),
    message: ALERTS.summaryMessage(new Set(announced.map(({ pull }) => pull)).size, [
      ...new Set(announced.map(({ item }) => item.asker)),
    ]),
  };
}
