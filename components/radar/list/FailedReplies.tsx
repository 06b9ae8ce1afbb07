import type { VNode } from 'preact';
import { RADAR } from '@/components/radar/strings';
import { LinkButton } from '@/components/ui/LinkButton';
import { Notice } from '@/components/ui/Notice';
import { findItem } from '@/lib/features/radar/report/views';
import type { List } from './use-list';

/** Stays in sight in every view, since by the time that a reply fails the user has moved on and believes it sent. */
export function FailedReplies({ list }: { list: List }): VNode | null {
  const { length } = list.snapshot.replies.filter(({ state }) => state === 'failed');
  if (!length) return null;
  const place = findItem(list.lists, ({ pull, key }) => list.replyStatusOf(pull, key) === 'failed');
  const hasRow = place !== undefined && place.name !== 'hidden';
  // Above its list, the inbox shows the failures that have no row. Its reply box shows that of the current row.
  if (list.hasThread && (!hasRow || (length === 1 && place.key === list.cursor.current?.key))) return null;
  return (
    <div class="failed-replies">
      <Notice title={RADAR.failedReplies.title(length)}>
        <LinkButton onClick={() => list.openThread(hasRow ? place : {})}>{RADAR.failedReplies.show}</LinkButton>
      </Notice>
    </div>
  );
}
