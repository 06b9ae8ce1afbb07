import type { RefObject } from 'preact';
import { useEffect } from 'preact/hooks';
import type { List } from '@/components/radar/list/use-list';
import type { Item } from '@/lib/features/radar/report/items';

/** An answer that was on screen for less than this was only passed on the way to another row or view. */
const MIN_READING_MS = 1500;

/** Records an answer as seen once its thread has been in sight for a moment. */
export function useSeenAnswer(list: List, item: Item | undefined, pane: RefObject<HTMLElement | null>): void {
  useEffect(() => {
    if (item?.kind !== 'sent-request' || !item.comment.answer) return;
    // The check repeats, because the tab may be in the background, or the list in the thread's place.
    const timer = setInterval(() => {
      if (document.hidden || !pane.current?.checkVisibility()) return;
      clearInterval(timer);
      list.markAnswerSeen(item);
    }, MIN_READING_MS);
    return () => clearInterval(timer);
  }, [item?.key, item?.kind === 'sent-request' && item.comment.answer?.commentId]);
}
