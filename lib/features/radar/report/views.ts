import { pullUrlOf } from '@/lib/features/radar/item-keys';
import { muteKeyOf } from '@/lib/features/radar/triage/triage';
import type { JudgedPull, LedgerEntry } from '@/lib/features/radar/types';
import { type Item, isAnswered, isBlocking, requestItem } from './items';
import { allAwaiting, type Entry, onlyNew, type RadarReport } from './report';
import { groupsOf, WAITING_HEADINGS } from './strings';

/** The views in the order of their keys. Only the first reaches the badge. */
export const VIEW_NAMES = ['awaiting', 'to-review', 'promised', 'waiting', 'not-sure', 'hidden'] as const;
export type ViewName = (typeof VIEW_NAMES)[number];

/** The lists that the Awaiting view can show in place of its own. `new` is a part of it; the others do not count. */
export const AWAITING_FILTERS = ['new', 'via-team', 'older'] as const;

export const LIST_NAMES = [...VIEW_NAMES, ...AWAITING_FILTERS];
export type ListName = (typeof LIST_NAMES)[number];

/** The items of one pull request in one list. A muted pull request may have none. */
export interface PullGroup {
  pull: JudgedPull;
  items: Item[];
}

export interface Section {
  heading?: string;
  blocking?: boolean;
  groups: PullGroup[];
}

export function viewOf(list: ListName): ViewName {
  return VIEW_NAMES.find((view) => view === list) ?? 'awaiting';
}

export function listsOf(report: RadarReport, ledger: ReadonlyMap<string, LedgerEntry>): Record<ListName, Section[]> {
  const hiddenItems = [...groupsIn(report.hidden).flatMap(({ items }) => items), ...report.otherHidden];
  return {
    awaiting: underHeadings(allAwaiting(report)),
    new: underHeadings(onlyNew(report.awaiting, ledger)),
    'via-team': oneSection(groupsIn(report.viaTeam)),
    older: oneSection(groupsIn(report.olderUncounted)),
    'to-review': oneSection(groupByPull(report.toReview)),
    promised: oneSection(groupByPull(report.promised)),
    waiting: [
      ...oneSection(groupByPull(report.waiting.filter(isAnswered)), WAITING_HEADINGS.answered),
      ...oneSection(groupByPull(report.waiting.filter((item) => !isAnswered(item))), WAITING_HEADINGS.unanswered),
    ],
    'not-sure': oneSection(groupsIn(report.notSure)),
    hidden: oneSection(groupByPull(hiddenItems, report.muted)),
  };
}

/** The first item that passes a test, and the list that it is in. The views are searched in their order. */
export function findItem(
  lists: Record<ListName, Section[]>,
  test: (item: Item) => boolean,
): { name: ListName; key: string } | undefined {
  for (const name of LIST_NAMES) {
    const item = lists[name].flatMap(({ groups }) => groups.flatMap(({ items }) => items)).find(test);
    if (item) return { name, key: item.key };
  }
  return undefined;
}

/** How many items a list holds. A muted pull request without any counts as one. */
export function countOf(sections: Section[]): number {
  let count = 0;
  for (const { groups } of sections) for (const { items } of groups) count += items.length || 1;
  return count;
}

/** A list without the items that have these keys, and without the pull requests whose mutes have them. */
export function withoutKeys(sections: Section[], keys: string[]): Section[] {
  if (!keys.length) return sections;
  const leaving = new Set(keys);
  const urls = new Set(keys.map(pullUrlOf));
  const hasOtherPulls = sections.some(({ groups }) => groups.some(({ pull }) => !urls.has(pull.url)));
  const remainderOf = (group: PullGroup, { blocking }: Section): PullGroup[] => {
    if (!urls.has(group.pull.url)) return [group];
    const items = group.items.filter(({ key }) => !leaving.has(key));
    // A pull request that no longer blocks is about to move down, and the selection must not go with it.
    const isMoving = blocking && hasOtherPulls && !items.some(isBlocking);
    return items.length && !isMoving && !leaving.has(muteKeyOf(group.pull)) ? [{ ...group, items }] : [];
  };
  return sections.map((section) => ({
    ...section,
    groups: section.groups.flatMap((group) => remainderOf(group, section)),
  }));
}

function groupsIn(entries: Entry[]): PullGroup[] {
  return entries.map(({ pull, items }) => ({ pull, items: items.map((request) => requestItem(pull, request)) }));
}

function underHeadings(all: Entry[]): Section[] {
  return groupsOf(all).map(({ heading, blocking, entries }) => ({ heading, blocking, groups: groupsIn(entries) }));
}

function oneSection(groups: PullGroup[], heading?: string): Section[] {
  return groups.length ? [{ heading, groups }] : [];
}

/** Each pull request stands where its first item does. Those in `always` are included even without an item. */
function groupByPull(items: Item[], always: JudgedPull[] = []): PullGroup[] {
  const itemsByPull = new Map<JudgedPull, Item[]>();
  for (const item of items) itemsByPull.set(item.pull, [...(itemsByPull.get(item.pull) ?? []), item]);
  for (const pull of always) itemsByPull.set(pull, itemsByPull.get(pull) ?? []);
  return [...itemsByPull].map(([pull, grouped]) => ({ pull, items: grouped }));
}
