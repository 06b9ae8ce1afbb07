import type { RefObject } from 'preact';
import { useEffect } from 'preact/hooks';

/** A page's step leaves this share of the last one in view. */
const OVERLAP_RATIO = 0.2;

/** Lets Space and the page keys scroll the thread while the focus is on its row. */
export function useScrollKeys(thread: RefObject<HTMLElement | null>): void {
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const direction = { ' ': event.shiftKey ? -1 : 1, PageDown: 1, PageUp: -1 }[event.key];
      const { target } = event;
      const isInList = target instanceof Element && target.matches('.item, body');
      if (!direction || !isInList || event.ctrlKey || !thread.current?.checkVisibility()) return;
      event.preventDefault();
      thread.current.scrollBy(0, direction * thread.current.clientHeight * (1 - OVERLAP_RATIO));
    };
    document.addEventListener('keydown', onKey);
    return () => document.removeEventListener('keydown', onKey);
  }, []);
}
