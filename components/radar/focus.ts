// The keyboard's place in the list is the browser's own focus, so that Tab, Enter and screen readers agree with it.

function rows(): HTMLElement[] {
  return [...document.querySelectorAll<HTMLElement>('[data-key]')];
}

/** The row that has the focus, or failing that the one whose thread is shown. */
export function currentRow(): HTMLElement | undefined {
  const all = rows();
  const focused = all.find((row) => row.parentElement?.contains(document.activeElement));
  return focused ?? all.find((row) => row.ariaCurrent === 'true');
}

function focusOn(row: HTMLElement | undefined): void {
  row?.closest('details')?.setAttribute('open', '');
  row?.focus({ preventScroll: true });
  row?.scrollIntoView({ block: 'nearest' });
}

export function moveFocus(by: 1 | -1): void {
  const all = rows();
  const current = currentRow();
  focusOn(current ? (all[all.indexOf(current) + by] ?? current) : all[0]);
}

/** Moves on from the rows that are about to go: one item, or with a mute's key all of a pull request's. */
export function focusPast(key: string): void {
  const all = rows();
  const isLeaving = ({ dataset }: HTMLElement): boolean =>
    key.endsWith('|') ? Boolean(dataset.key?.startsWith(key)) : dataset.key === key;
  const first = all.findIndex(isLeaving);
  if (first >= 0) focusOn(all.slice(first).find((row) => !isLeaving(row)) ?? all[first - 1]);
}
