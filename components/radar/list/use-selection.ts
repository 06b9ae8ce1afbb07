import { useState } from 'preact/hooks';
import type { Item } from '@/lib/features/radar/report/items';
import type { Row } from '@/lib/features/radar/report/rows';
import type { Cursor } from './use-cursor';

/** The items that the user has ticked, to act on them at once. */
export interface Selection {
  /** Only items that are still in the list. */
  items: Item[];
  includes(row: Row): boolean;
  toggle(items: Item[]): void;
  /** Adds the rows from the current one to this one. */
  extendTo(row: Row | undefined): void;
  clear(): void;
}

export function useSelection({ allRows, rows, current }: Cursor): Selection {
  const [keys, setKeys] = useState<ReadonlySet<string>>(new Set());
  const includesAll = (items: Item[]): boolean => items.length > 0 && items.every(({ key }) => keys.has(key));
  const add = (items: Item[]): void => setKeys(new Set([...keys, ...items.map(({ key }) => key)]));
  return {
    items: keys.size ? allRows.flatMap(({ item }) => (item && keys.has(item.key) ? item : [])) : [],
    includes: ({ items }) => includesAll(items),
    toggle(items) {
      if (includesAll(items)) setKeys(new Set([...keys].filter((key) => !items.some((item) => item.key === key))));
      else add(items);
    },
    extendTo(row) {
      if (!row) return;
      const ends = [rows.indexOf(current ?? row), rows.indexOf(row)];
      const range = rows.slice(Math.min(...ends), Math.max(...ends) + 1);
      // Passing over the heading of an open fold must not take in the items further down.
      const isOpenFold = ({ key }: Row): boolean => rows.some(({ foldKey }) => foldKey === key);
      add(range.flatMap((each) => (each.item || !isOpenFold(each) ? each.items : [])));
    },
    clear: () => keys.size && setKeys(new Set()),
  };
}
