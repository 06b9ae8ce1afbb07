// Where in a conversation a reply goes, and which comments there matter to it.
import type { Actor, PullComment, PullRequest, Thread } from '@/lib/core/types/conversation';
import { sha256Hex } from '@/lib/core/utils/hash';
import type { ThreadAddress } from '@/lib/integrations/forges/reply-types';
import { quotationTest } from './quotation';

export interface ReplyPlace {
  /** The comment that is answered. */
  comment: PullComment;
  /** Absent if the reply goes to the top level, with a quotation. */
  thread?: Pick<Thread, 'id' | 'resolved' | 'comments' | 'canReply' | 'canResolve'>;
}

function topLevelOf({ comments, reviews, threads }: PullRequest): PullComment[] {
  return [
    ...comments,
    ...reviews,
    ...threads.flatMap(({ path, comments }) => (path === null ? comments.slice(0, 1) : [])),
  ];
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
  if (!comment.thread || comment.thread.canResolve === false) return { comment };
  return { comment, thread: { ...comment.thread, resolved: comment.resolved, comments: [comment] } };
}

export function addressOf({ thread }: ReplyPlace): ThreadAddress | undefined {
  const [first] = thread?.comments ?? [];
  return thread?.id && first ? { id: thread.id, firstCommentId: first.id } : undefined;
}

/**
 * The comments that the user should have seen before they reply. In a thread, these are all that people wrote. At the
 * top level they are the asker's, or anybody's if the user is the asker, and the user's own answers to the comment.
 */
export function watchedIn(pull: PullRequest, { comment, thread }: ReplyPlace, userId: string): PullComment[] {
  if (thread) return thread.comments.filter((each) => each === comment || each.author?.kind !== 'other');
  const quotesComment = quotationTest(comment);
  return [...new Set([comment, ...topLevelOf(pull)])].filter((each) => {
    const { author, body } = each;
    if (each === comment) return true;
    if (author?.id === userId) return quotesComment(body);
    return (
      body.trim() && (comment.author?.id === userId ? author?.kind === 'person' : author?.id === comment.author?.id)
    );
  });
}

/** Differs between two comments, and after an edit. */
export function versionOf({ id, body }: PullComment): string {
  return `${id} ${sha256Hex(body).slice(0, 16)}`;
}

/** Whether a comment is this user's, with this text. A forge or a writer may change spaces and escapes. */
export function hasMessage(comment: PullComment, userId: string, body: string): boolean {
  const essenceOf = (text: string): string => text.replace(/[\s\\\0]/g, '');
  return comment.author?.id === userId && essenceOf(comment.body) === essenceOf(body);
}
