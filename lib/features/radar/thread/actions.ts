import type { CommentItem } from '@/lib/features/radar/report/items';

export interface ThreadActions {
  /** Describes the items in Markdown, for the clipboard. */
  copyForAgent(items: CommentItem[]): Promise<string>;
}

export const threadActions: ThreadActions = {
  copyForAgent: async (items) => items.map(({ comment }) => comment.url).join('\n'),
};
