// The keyboard's place in the list is the browser's own focus, so that Tab, Enter and screen readers agree with it.
import { isFocusLost } from '../shared/use-focus-rescue';

function rows(): HTMLElement[] {
  return [...document.querySelectorAll<HTMLElement>('[data-key]')];
}

/** A key is one item's, or a mute's, which stands for all of a pull request's. */
function isOf({ dataset }: HTMLElement, key: string | undefined): boolean {
  return key?.endsWith('|') ? Boolean(dataset.key?.startsWith(key)) : dataset.key === key;
}

/** The row that has the focus, or failing that the one whose thread is shown. */
export function currentRow(): HTMLElement | undefined {
  const all = rows();
  const focused = all.find((row) => row.parentElement?.contains(document.activeElement));
  return focused ?? all.find((row) => row.ariaCurrent === 'true');
}

/** With no row to go to, the list itself takes a focus that would be lost. */
function focusOn(row: HTMLElement | undefined, { scroll = true } = {}): void {
  row?.closest('details')?.setAttribute('open', '');
  row?.focus({ preventScroll: true });
  if (scroll) row?.scrollIntoView({ block: 'nearest' });
  if (isFocusLost()) document.querySelector<HTMLElement>('.radar main')?.focus();
}

export function moveFocus(by: 1 | -1): void {
  const all = rows();
  const current = currentRow();
  focusOn(current ? (all[all.indexOf(current) + by] ?? current) : all[0]);
}

export function focusRow(key: string | undefined): void {
  focusOn(rows().find((row) => isOf(row, key)));
}

/** Goes from a field to the row with this key, or else to the first. */
export function enterList(field: HTMLElement, key?: string): void {
  const all = rows();
  field.blur();
  focusOn(all.find((row) => isOf(row, key)) ?? all[0]);
}

/**
 * Notes what follows the rows of a key, and gives a way to find the next of those once the list has changed. Rows are
 * known by key, since their elements may be replaced; one whose card has dropped down the list is next no more.
 */
function noteNext(key: string | undefined): () => HTMLElement | undefined {
  const before = rows();
  const at = before.findIndex((row) => isOf(row, key));
  if (at < 0) return () => undefined;
  const following = new Set(before.slice(at).map(({ dataset }) => dataset.key));
  return () => {
    const others = rows().filter((row) => !isOf(row, key));
    return others.find(({ dataset }) => following.has(dataset.key)) ?? others.at(-1);
  };
}

/** Notes the current row, and gives a way back to it, or to the next if it has gone, that does not scroll. */
export function notePlace(): () => void {
  const key = currentRow()?.dataset.key;
  const findNext = noteNext(key);
  return () => focusOn(rows().find((row) => isOf(row, key)) ?? findNext(), { scroll: false });
}

/**
 * Moves on at once from rows that are about to go, so that a quick second key does not meet them. Gives what to call when
 * they have gone, which corrects for the new order unless the user has moved meanwhile.
 */
export function focusPast(key: string): () => void {
  const findNext = noteNext(key);
  focusOn(findNext());
  const movedTo = currentRow()?.dataset.key;
  return () => {
    if (currentRow()?.dataset.key === movedTo) focusOn(findNext());
  };
}
