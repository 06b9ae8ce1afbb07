// Tells whether a conversation has changed since the user saw it, and whether a change is their own message.
import type { PullComment, PullRequest } from '@/lib/core/types/conversation';
import { sha256Hex } from '@/lib/core/utils/hash';
import type { ReplyPlace } from './place';
import { quotationTest } from './quotation';

function topLevelOf({ comments, reviews, threads }: PullRequest): PullComment[] {
  return [
    ...comments,
    ...reviews,
    ...threads.flatMap(({ path, comments }) => (path === null ? comments.slice(0, 1) : [])),
  ];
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
