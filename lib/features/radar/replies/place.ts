// Where in a conversation a reply goes.
import type { Actor, PullComment, PullRequest, Thread } from '@/lib/core/types/conversation';
import type { ThreadAddress } from '@/lib/integrations/forges/reply-types';

export interface ReplyPlace {
  /** The comment that is answered. */
  comment: PullComment;
  /** Absent if the reply goes to the top level, with a quotation. */
  thread?: Pick<Thread, 'id' | 'resolved' | 'comments' | 'canReply' | 'canResolve'>;
}

export function commentsIn({ comments, reviews, threads }: PullRequest): PullComment[] {
  return [...comments, ...reviews, ...threads.flatMap((thread) => thread.comments)];
}

export function peopleIn(pull: PullRequest): Actor[] {
  const authors = [pull, ...commentsIn(pull)].flatMap(({ author }) => author ?? []);
  return [...authors, ...(pull.assignees ?? []), ...pull.requestedReviewers];
}

/** Returns undefined if the comment has been deleted. */
export function placeOf(pull: PullRequest, commentId: string): ReplyPlace | undefined {
  const comment = commentsIn(pull).find(({ id }) => id === commentId);
  if (!comment) return undefined;
  const thread = pull.threads.find(({ comments }) => comments.includes(comment));
  if (thread) return { comment, thread };
  // A reply under a comment that cannot be resolved would turn it into a thread that can, and that may block the merge.
  // An internal comment is answered in its thread all the same, since a new comment would quote it in public.
  if (!comment.thread || (comment.thread.canResolve === false && !comment.internal)) return { comment };
  return { comment, thread: { ...comment.thread, resolved: comment.resolved, comments: [comment] } };
}

export function addressOf({ thread }: ReplyPlace): ThreadAddress | undefined {
  const [first] = thread?.comments ?? [];
  return thread?.id && first ? { id: thread.id, firstCommentId: first.id } : undefined;
}
