import type { PullComment, PullRequest, Review, Thread } from '@/lib/core/types/conversation';
import { answerIdOf, type CommentItem } from './items';

/** How many top-level comments are shown on each side of one that is in no thread. */
const COMMENTS_BEFORE = 2;
const COMMENTS_AFTER = 5;

export interface ShownComment {
  comment: PullComment;
  /** Set if the comment is a review. */
  outcome: Review['outcome'] | null;
}

export interface ThreadContext {
  /** Absent for a top-level comment with no replies. */
  thread?: Thread;
  /** Empty if the conversation no longer has the item's comment. */
  comments: ShownComment[];
}

const withoutOutcome = (comment: PullComment): ShownComment => ({ comment, outcome: null });
const byTime = (a: ShownComment, b: ShownComment): number => a.comment.sentAt - b.comment.sentAt;

/** An item's thread, or if it is in none, the top-level comments around it. An answer is included wherever it is. */
export function threadContext(pull: PullRequest, item: CommentItem): ThreadContext {
  const { thread, comments } = contextOf(pull, item.comment.commentId);
  const answerId = answerIdOf(item);
  const isAnswer = ({ comment }: ShownComment): boolean => comment.id === answerId;
  if (!answerId || !comments.length || comments.some(isAnswer)) return { thread, comments };
  const answer = contextOf(pull, answerId).comments.filter(isAnswer);
  return { thread, comments: [...comments, ...answer].sort(byTime) };
}

function contextOf(pull: PullRequest, commentId: string): ThreadContext {
  const thread = pull.threads.find((each) => each.comments.some(({ id }) => id === commentId));
  if (thread && (thread.path !== null || thread.comments.length > 1))
    return { thread, comments: thread.comments.map(withoutOutcome) };

  const topLevel = topLevelComments(pull, commentId);
  const at = topLevel.findIndex(({ comment }) => comment.id === commentId);
  return { comments: at < 0 ? [] : topLevel.slice(Math.max(0, at - COMMENTS_BEFORE), at + COMMENTS_AFTER + 1) };
}

/** What people have written and voted outside the threads on code. The comment `keptId` stays whoever wrote it. */
export function topLevelComments({ threads, comments, reviews }: PullRequest, keptId?: string): ShownComment[] {
  return [
    ...comments.map(withoutOutcome),
    ...threads.flatMap((each) => (each.path === null ? each.comments.map(withoutOutcome) : [])),
    ...reviews.flatMap((review) =>
      review.body.trim() || review.outcome !== 'commented' ? { comment: review, outcome: review.outcome } : [],
    ),
  ]
    .filter(({ comment }) => comment.author?.kind === 'person' || comment.id === keptId)
    .sort(byTime);
}
