import type { VNode } from 'preact';
import { CommentRow } from '@/components/radar/explain/CommentRow';
import type { PullRequest } from '@/lib/core/types/conversation';
import type { Item } from '@/lib/features/radar/report/items';
import { threadContext } from '@/lib/features/radar/report/thread-context';
import type { ThreadActions } from '@/lib/features/radar/thread/actions';

interface Props {
  item: Item;
  conversation: PullRequest;
  actions: ThreadActions;
}

export function Thread({ item, conversation }: Props): VNode {
  const context = threadContext(conversation, item.comment?.commentId ?? '');
  return (
    <div class="thread">
      {context.path && <h3>{context.path}</h3>}
      <ol>
        {context.comments.map(({ comment, outcome }) => (
          <CommentRow
            key={comment.id}
            comment={comment}
            outcome={outcome}
            tone=""
            isTarget={comment.id === item.comment?.commentId}
          />
        ))}
      </ol>
    </div>
  );
}
