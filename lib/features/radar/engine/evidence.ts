import type { Candidate } from './candidates';
import type { Classifier } from './classifier/types';
import type { Discussion } from './discussion';
import { hashesOf, itemKey } from './identity';
import { askingSentencesOf, requestKindOf, type TaggedSegment } from './reading';
import { isRequested } from './reviews';
import type { Segment, Turn } from './turn';
import type { FeedbackRequest } from './types';

const MAX_EXCERPT_CHARS = 280;

/** What a request shows of itself, and is known by. */
export function evidenceOf(
  { pull, viewer }: Discussion,
  { turn, direction }: Candidate,
  classifier: Classifier,
): Omit<FeedbackRequest, 'team' | 'closure' | 'blocking' | 'rulesUnread'> {
  const { comment, thread } = turn;
  const expected = requestKindOf(turn, classifier);
  // A request for a review goes to the viewer as a reviewer, whatever it replies to.
  const asReviewer = isRequested(pull, viewer) ? 'requested-reviewer' : 'follow-up';
  return {
    key: itemKey(pull, comment),
    commentId: comment.id,
    url: comment.url,
    asker: turn.speaker.handle,
    words: shorten(excerptOf(turn, classifier) || comment.body.replace(/^```.*$/gm, '').trim()),
    expected,
    direction: direction === 'reply' && expected === 'review' ? asReviewer : direction,
    askedAt: comment.sentAt,
    sourceUpdatedAt: comment.editedAt ?? comment.sentAt,
    ...hashesOf(comment.body),
    comments: (thread?.comments ?? [comment]).map(({ id, sentAt }) => ({ id, sentAt })),
  };
}

/** A short comment reads best whole. Of a long one, as many whole asking sentences are shown as fit, the best first. */
function excerptOf(turn: Turn, classifier: Classifier): string {
  const whole = joined(
    turn.text.parts.flatMap((part, index) => (typeof part === 'string' ? [] : { written: part.text, index })),
  );
  if (whole.length <= MAX_EXCERPT_CHARS) return whole;
  const rankOf = ({ namings, tags }: TaggedSegment): number =>
    tags.asks + Number(namings.some(({ role }) => role === 'viewer'));
  const shown: TaggedSegment[] = [];
  for (const sentence of askingSentencesOf(turn, classifier).sort((a, b) => rankOf(b) - rankOf(a)))
    if (!shown.length || joined([...shown, sentence]).length <= MAX_EXCERPT_CHARS) shown.push(sentence);
  return joined(shown) || whole;
}

/** Joins sentences in their written order, with an ellipsis wherever something stood between two of them. */
function joined(sentences: Pick<Segment, 'written' | 'index'>[]): string {
  return sentences
    .toSorted((a, b) => a.index - b.index)
    .map(({ written, index }, at, all) => (at && all[at - 1]?.index !== index - 1 ? `… ${written}` : written))
    .join(' ');
}

function shorten(words: string): string {
  return words.length > MAX_EXCERPT_CHARS ? `${words.slice(0, MAX_EXCERPT_CHARS).toWellFormed().trimEnd()}…` : words;
}
