import { useRef, useState } from 'preact/hooks';
import type { List } from '@/components/radar/list/use-list';
import { takesItemAway } from '@/lib/features/radar/replies/status';
import type { Row } from '@/lib/features/radar/report/rows';

const isInReplyBox = (target: unknown): boolean => target instanceof Element && target.closest('.reply-box') !== null;

/**
 * The row that the user is writing a reply to, if a scan has just taken it from the list. Its box has to stay, or the
 * rest of what they type would reach the next row as keyboard shortcuts. It goes once the focus has left it.
 */
export function useRowBeingAnswered({ cursor, replyStatusOf }: List): {
  row: Row | undefined;
  onFocusOut(event: FocusEvent): void;
} {
  const shown = useRef<Row | undefined>(undefined);
  const [, setLeaveCount] = useState(0);
  const last = shown.current;
  const isKept =
    last?.item !== undefined &&
    isInReplyBox(document.activeElement) &&
    !cursor.allRows.some(({ key }) => key === last.key) &&
    !takesItemAway(replyStatusOf(last.pull, last.key));
  if (!isKept) shown.current = cursor.current;
  return {
    row: isKept ? last : undefined,
    onFocusOut({ relatedTarget }) {
      if (isKept && !isInReplyBox(relatedTarget)) setLeaveCount((count) => count + 1);
    },
  };
}
