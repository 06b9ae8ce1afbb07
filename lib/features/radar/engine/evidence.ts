import type { Candidate } from './candidates';
import type { Classifier } from './classifier/types';
import type { Discussion } from './discussion';
import { antecedentOf } from './excerpt/antecedent';
import { dependsOnContext } from './excerpt/dependence';
import { excerptOf } from './excerpt/excerpt';
import { truncate } from './excerpt/shorten';
import { hashesOf, itemKey } from './identity';
import { askingSentencesOf, requestKindOf, type TaggedSegment } from './reading';
import { isRequested } from './reviews';
import type { Turn } from './turn';
import type { FeedbackRequest, ListedComment } from './types';

/** Below this, the sentence that comes closest to asking is no better a start than the comment's first. */
const MIN_ASKING = 0.3;
const MIN_PLAINLY_ASKING = 0.5;
/** Of two sentences that ask about as plainly, the one that can be understood alone is shown first. */
const DEPENDENCE_PENALTY = 0.15;
const MAX_ASKING_CHARS = 600;

/** What a request shows of itself, and is known by. */
export function evidenceOf(
  discussion: Discussion,
  { turn, direction }: Candidate,
  classifier: Classifier,
): Omit<FeedbackRequest, 'team' | 'closure' | 'blocking' | 'rulesUnread'> {
  const { pull, viewer } = discussion;
  const { comment, thread } = turn;
  const expected = requestKindOf(turn, classifier);
  // A request for a review goes to the viewer as a reviewer, whatever it replies to.
  const asReviewer = isRequested(pull, viewer) ? 'requested-reviewer' : 'follow-up';
  const asks = rankedAsks(turn, classifier);
  const isVague = asks.every(({ tags }) => tags.asks < MIN_PLAINLY_ASKING);
  // The middle of an argument says less than its start, where people state their position.
  const shown = isVague ? asks.filter(({ written }) => !dependsOnContext(written)) : asks;
  const words = excerptOf(turn, shown, antecedentOf(discussion, turn), isVague);
  const askingWords = truncate(asks.map(({ written }) => written).join(' … '), MAX_ASKING_CHARS);
  return {
    key: itemKey(pull, comment),
    commentId: comment.id,
    url: comment.url,
    asker: turn.speaker.handle,
    words,
    ...(askingWords && askingWords !== words && { askingWords }),
    ...locationOf(turn),
    expected,
    direction: direction === 'reply' && expected === 'review' ? asReviewer : direction,
    askedAt: comment.sentAt,
    sourceUpdatedAt: comment.editedAt ?? comment.sentAt,
    ...hashesOf(comment.body),
    comments: (thread?.comments ?? [comment]).map(({ id, sentAt }) => ({ id, sentAt })),
  };
}

/** The file and line that a comment's thread is on, to be spread into a `ListedComment`. */
export function locationOf({ thread }: Turn): Pick<ListedComment, 'location'> {
  if (!thread?.path) return {};
  return { location: { path: thread.path, ...(thread.line !== undefined && { line: thread.line }) } };
}

/** The sentences that ask the viewer, those that name the viewer or ask most plainly first. */
function rankedAsks(turn: Turn, classifier: Classifier): TaggedSegment[] {
  const rankOf = ({ namings, tags }: TaggedSegment): number =>
    tags.asks + Number(namings.some(({ role }) => role === 'viewer'));
  const orderOf = (sentence: TaggedSegment): number =>
    rankOf(sentence) - (dependsOnContext(sentence.written) ? DEPENDENCE_PENALTY : 0);
  return askingSentencesOf(turn, classifier)
    .filter((sentence) => rankOf(sentence) >= MIN_ASKING)
    .sort((a, b) => orderOf(b) - orderOf(a));
}
