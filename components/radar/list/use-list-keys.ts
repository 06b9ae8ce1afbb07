import { useKeyboardShortcuts } from '@/components/radar/use-keyboard-shortcuts';
import type { Item } from '@/lib/features/radar/report/items';
import { AWAITING_FILTERS, type ListName, VIEW_NAMES, viewOf } from '@/lib/features/radar/report/views';
import type { Command } from './commands';
import type { List } from './use-list';

/** The commands whose key, with Shift, acts on the whole pull request: Done, and Copy for an agent. */
const WHOLE_PULL_KEYS = ['e', 'c'];

/** The filters of Awaiting to offer. New is always among them, and the others while they hold something. */
export function awaitingFiltersOf({ name, lists }: List): ListName[] {
  return AWAITING_FILTERS.filter((filter) => filter === 'new' || filter === name || lists[filter].length > 0);
}

/** Runs a command on the selected items, or else on the current row. */
export function runOnSelection({ run, isForOneItem }: Command, { selection, cursor }: List): void {
  const [first] = selection.items;
  if (first && !isForOneItem) run({ pull: first.pull, items: selection.items });
  else if (cursor.current) run(cursor.current);
}

export function useListKeys(list: List, showHelp: () => void): void {
  const { name, cursor, selection, commands } = list;
  const { current } = cursor;
  const itemsOfPull = (): Item[] =>
    cursor.allRows.flatMap(({ item }) => (item && item.pull === current?.pull ? item : []));

  function showView(view: ListName): void {
    const cycle = ['awaiting' as const, ...awaitingFiltersOf(list)];
    const isAgain = view === 'awaiting' && viewOf(name) === view;
    list.show(isAgain ? (cycle[cycle.indexOf(name) + 1] ?? view) : view);
    cursor.moveTo(undefined);
  }

  useKeyboardShortcuts(
    {
      j: () => cursor.moveBy(1),
      k: () => cursor.moveBy(-1),
      J: () => selection.extendTo(cursor.moveBy(1)),
      K: () => selection.extendTo(cursor.moveBy(-1)),
      x: () => current && selection.toggle(current.items),
      a: () => selection.toggle(itemsOfPull()),
      // Without a selection, Escape is left to close the popup.
      ...(selection.items.length > 0 && { Escape: selection.clear }),
      ...Object.fromEntries(VIEW_NAMES.map((view, index) => [index + 1, () => showView(view)])),
      ...Object.fromEntries(commands.map((command) => [command.key, () => runOnSelection(command, list)])),
      ...Object.fromEntries(
        commands
          .filter(({ key }) => WHOLE_PULL_KEYS.includes(key))
          .map(({ key, run }) => [
            key.toUpperCase(),
            () => current && run({ pull: current.pull, items: itemsOfPull() }),
          ]),
      ),
      u: list.undo,
      '/': () => document.querySelector<HTMLElement>('[type="search"]')?.focus(),
      '?': showHelp,
    },
    ['j', 'k', 'J', 'K'],
  );
}
