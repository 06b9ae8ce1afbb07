import type { Candidate } from './candidates';
import type { Classifier } from './classifier/types';
import type { Discussion } from './discussion';
import { hashesOf, itemKey } from './identity';
import { askingSentencesOf, requestKindOf } from './reading';
import { isRequested } from './reviews';
import type { FeedbackRequest } from './types';

const MAX_EXCERPT_CHARS = 280;

/** What a request shows of itself, and is known by. */
export function evidenceOf(
  { pull, viewer }: Discussion,
  { turn, direction }: Candidate,
  classifier: Classifier,
): Omit<FeedbackRequest, 'team' | 'closure' | 'blocking' | 'rulesUnread'> {
  const { comment, thread } = turn;
  const whole = turn.text.sentences.map(({ text }) => text).join(' ');
  // A short comment reads best whole; of a long one, only the sentences that ask are shown.
  const asking = whole.length > MAX_EXCERPT_CHARS ? askingSentencesOf(turn, classifier) : [];
  const words = asking.map(({ written }) => written).join(' ') || whole;
  const expected = requestKindOf(turn, classifier);
  // A request for a review goes to the viewer as a reviewer, whatever it replies to.
  const asReviewer = isRequested(pull, viewer) ? 'requested-reviewer' : 'follow-up';
  return {
    key: itemKey(pull, comment),
    commentId: comment.id,
    url: comment.url,
    asker: turn.speaker.handle,
    words: shorten(words || comment.body.replace(/^```.*$/gm, '').trim()),
    expected,
    direction: direction === 'reply' && expected === 'review' ? asReviewer : direction,
    askedAt: comment.sentAt,
    sourceUpdatedAt: comment.editedAt ?? comment.sentAt,
    ...hashesOf(comment.body),
    comments: (thread?.comments ?? [comment]).map(({ id, sentAt }) => ({ id, sentAt })),
  };
}

function shorten(words: string): string {
  return words.length > MAX_EXCERPT_CHARS ? `${words.slice(0, MAX_EXCERPT_CHARS).toWellFormed().trimEnd()}…` : words;
}
