import type { VNode } from 'preact';
import type { PullRequest } from '@/lib/core/types/conversation';
import type { ReplyActions } from '@/lib/features/radar/replies/actions';
import type { CommentItem } from '@/lib/features/radar/report/items';
import type { Snapshot } from '@/lib/features/radar/types';

interface Props {
  item: CommentItem;
  conversation: PullRequest;
  snapshot: Snapshot;
  actions: ReplyActions;
  /** Raising this number moves the focus into the box. Zero leaves the focus alone. */
  focusRequest: number;
  onLeave(): void;
  /** Takes a short status. It is also called after the box has been unmounted. */
  onNotice(text: string): void;
}

export function ReplyBox({ item, snapshot, actions }: Props): VNode {
  const { key, commentId, url } = item.comment;
  return (
    <textarea
      aria-label="Reply"
      defaultValue={snapshot.drafts.find((draft) => draft.key === key)?.text}
      onChange={({ currentTarget }) =>
        actions.saveDraft({ key, commentId, url, text: currentTarget.value, at: Date.now() })
      }
    />
  );
}
