// Turns a view's sections into rows, and decides where the selection goes when they change.

import { keyPrefixOf } from '@/lib/features/radar/item-keys';
import type { Item } from './items';
import type { PullGroup, Section } from './views';

/** A pull request with this many items in a list is folded into one row. */
const MIN_FOLDED_ITEMS = 3;

/** A row stands for one item or, without `item`, for all the items of a folded pull request. */
export interface Row extends PullGroup {
  key: string;
  section: Section;
  item?: Item;
  /** On an item's row, the key of the folded row that it belongs to. */
  foldKey?: string;
}

/** Every row in order, with each folded pull request followed by its items. */
export function rowsOf(sections: Section[], isAlwaysFolded: (group: PullGroup) => boolean = () => false): Row[] {
  return sections.flatMap((section) =>
    section.groups.flatMap((group): Row[] => {
      const { pull, items } = group;
      const isFolded = items.length >= MIN_FOLDED_ITEMS || isAlwaysFolded(group);
      // A pull request can stand under two headings of one list.
      const foldKey = isFolded ? keyPrefixOf(pull) + (section.heading ?? '') : undefined;
      const itemRows = items.map((item) => ({ key: item.key, section, pull, items: [item], item, foldKey }));
      return foldKey ? [{ key: foldKey, section, pull, items }, ...itemRows] : itemRows;
    }),
  );
}

/**
 * Returns a function that keeps the pull requests of each section in the order in which it first saw them, until one
 * joins that was never there. A pull request is ranked by its oldest request, so it would otherwise move away each time
 * that the user finished one.
 */
export function createOrderKeeper(): (sections: Section[]) => Section[] {
  const urlsByHeading = new Map<string | undefined, string[]>();
  return (sections) =>
    sections.map((section) => {
      const groupsByUrl = new Map(section.groups.map((group) => [group.pull.url, group]));
      const kept = urlsByHeading.get(section.heading)?.flatMap((url) => groupsByUrl.get(url) ?? []);
      if (kept?.length === groupsByUrl.size) return { ...section, groups: kept };
      urlsByHeading.set(section.heading, [...groupsByUrl.keys()]);
      return section;
    });
}

/** Whether the selection may land on a row by itself. It avoids a folded row, where one key acts on many items. */
export function isSingle({ item, items }: Row): boolean {
  return item !== undefined || items.length === 0;
}

/** The row to select once the one with this key has left: the first that used to follow it, or else the last. */
export function successorOf(key: string, earlier: Row[], rows: Row[]): Row | undefined {
  const following = new Set(earlier.slice(earlier.findIndex((row) => row.key === key)).map((row) => row.key));
  return rows.find((row) => isSingle(row) && following.has(row.key)) ?? rows.findLast(isSingle);
}
