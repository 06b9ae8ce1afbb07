import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { isFocusLost } from '@/components/ui/use-focus-recovery';
import type { List } from './use-list';

/**
 * Keeps the browser's focus on the current row, so that Tab, Enter and screen readers agree with the keys. It takes the
 * focus only when the user moves or the focused element has gone. Returns the ref for the element that scrolls.
 */
export function useListFocus({ cursor: { current, moves }, name, hasThread }: List): RefObject<HTMLElement | null> {
  const main = useRef<HTMLElement>(null);
  const last = useRef<{ moves: number; key?: string }>({ moves: hasThread ? -1 : moves });
  const hadFocus = !isFocusLost();

  useLayoutEffect(() => main.current?.scrollTo(0, 0), [name]);
  useLayoutEffect(() => {
    const hasMoved = last.current.moves !== moves;
    const hasChanged = last.current.key !== current?.key;
    last.current = { moves, key: current?.key };
    const isInList = Boolean(main.current?.contains(document.activeElement));
    const takesFocus = hasMoved || (hadFocus && isFocusLost()) || (hasChanged && isInList);
    if (!takesFocus && !hasChanged) return;
    const row = main.current?.querySelector<HTMLElement>('[aria-current="true"]');
    if (takesFocus) (row ?? main.current)?.focus({ preventScroll: true });
    if (hasMoved || hasChanged) row?.scrollIntoView({ block: 'nearest' });
  });
  return main;
}
