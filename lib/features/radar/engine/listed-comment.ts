import type { PullRequest } from '@/lib/core/types/conversation';
import { hashesOf, itemKey } from './identity';
import type { Segment, Turn } from './turn';
import type { ListedComment } from './types';

/** One of the viewer's own comments as a list shows it. The suffix keeps its key apart from those of other lists. */
export function listedCommentOf(
  pull: PullRequest,
  { comment, thread }: Turn,
  sentences: Segment[],
  suffix: 'promise' | 'waiting',
): ListedComment {
  return {
    key: `${itemKey(pull, comment)}|${suffix}`,
    commentId: comment.id,
    url: comment.url,
    words: sentences
      .map(({ written }) => written)
      .join(' ')
      .slice(0, 280),
    ...(thread?.path && { location: { path: thread.path, line: thread.line } }),
    ...hashesOf(comment.body),
  };
}
