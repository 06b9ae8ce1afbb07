import type { VNode } from 'preact';
import { Excerpt, Location } from '@/components/radar/list/ItemText';
import type { List } from '@/components/radar/list/use-list';
import { Avatar } from '@/components/ui/Avatar';
import { formatAgo } from '@/lib/core/text/times';
import { peopleOf, waitingSinceOf } from '@/lib/features/radar/report/items';
import type { Row } from '@/lib/features/radar/report/rows';

/** Everything that a folded row stands for, so that the user sees what one key is about to act on. */
export function PullOverview({ row, list }: { row: Row; list: List }): VNode {
  return (
    <ol class="pull-overview">
      {row.items.map((item) => (
        <li key={item.key}>
          <button type="button" onClick={() => list.cursor.moveTo(item.key)}>
            <Avatar name={peopleOf(item)[0] ?? item.pull.author ?? ''} />
            <span>
              <span class="row-details">
                <bdi class="people">{peopleOf(item).join(', ')}</bdi>
                <Location location={item.comment?.location} />
                <span>{formatAgo(waitingSinceOf(item), Date.now())}</span>
              </span>
              <Excerpt item={item} />
            </span>
          </button>
        </li>
      ))}
    </ol>
  );
}
