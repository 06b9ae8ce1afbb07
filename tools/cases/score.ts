import type { LabelledCase } from './cases';
import type { Item } from './items';

export interface Score {
  precision: number;
  recall: number;
  /** The share of cases in which every item, and its priority, is right. */
  exact: number;
}

/** A thread counts once, whichever of its comments is named. An item in `either` counts neither way. */
export function scoreOf(results: { each: LabelledCase; items: Item[] }[]): Score {
  let [right, wrong, missed, exact] = [0, 0, 0, 0];
  for (const { each, items } of results) {
    const keyOf = ({ viewer, id }: Pick<Item, 'viewer' | 'id'>): string =>
      `${viewer} ${each.comments.find((comment) => comment.id === id)?.thread ?? id}`;
    const either = new Set(each.either.map(keyOf));
    const expected = each.expected.filter((item) => !either.has(keyOf(item)));
    const listed = new Map(items.flatMap((item) => (either.has(keyOf(item)) ? [] : [[keyOf(item), item]])));
    const found = expected.filter((item) => listed.has(keyOf(item)));
    right += found.length;
    wrong += listed.size - found.length;
    missed += expected.length - found.length;
    const hasRightPriority = found.every(
      (item) => (item.blocking ?? listed.get(keyOf(item))?.blocking) === listed.get(keyOf(item))?.blocking,
    );
    if (found.length === listed.size && found.length === expected.length && hasRightPriority) exact++;
  }
  return { precision: right / (right + wrong), recall: right / (right + missed), exact: exact / results.length };
}
