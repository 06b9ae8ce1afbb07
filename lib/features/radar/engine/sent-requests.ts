// What the viewer has asked of other people, and what became of it.
import { DAY } from '@/lib/core/utils/time';
import { ANYBODY, addresseesOf } from './addressees';
import { type AssessedResponse, type Assessment, LISTED, substanceOf } from './assess';
import { recordedClosureOf } from './candidates';
import type { Classifier } from './classifier/types';
import { areInSameThread, type Discussion } from './discussion';
import { excerptOf } from './excerpt/excerpt';
import { type Asked, otherSidesOf, WAITING } from './other-sides';
import { listedCommentOf, unresolvedOwnTurns } from './own-comment';
import { askingSentencesOf, requestKindOf } from './reading';
import { withOnePerThread, withRemindersFolded } from './reminders';
import type { SentDecision } from './sent-decision';
import type { Turn } from './turn';
import type { FeedbackRequest, SentRequest, ViewerContext } from './types';

/** An answer is no news once the conversation has gone on for this long after it. */
const MAX_ANSWER_AGE_MS = 7 * DAY;

function isWaiting({ asks, open }: Assessment): boolean {
  return asks * open >= WAITING;
}

export function sentRequestsIn(
  discussion: Discussion,
  requests: FeedbackRequest[],
  context: ViewerContext,
  classifier: Classifier,
): SentRequest[] {
  return sentDecisionsIn(discussion, requests, context, classifier)
    .filter(({ outcome }) => outcome === 'waiting' || outcome === 'answered')
    .map(({ turn, previous, sentences, askedOf, outcome, closedBy }) => ({
      ...listedCommentOf(discussion.pull, turn, 'waiting', sentences, previous),
      askedOf: askedOf.map(({ id, handle, mention }) => ({ id, handle, mention })),
      askedAt: turn.comment.sentAt,
      ...(outcome === 'answered' && closedBy && { answer: answerOf(closedBy) }),
    }));
}

function answerOf(turn: Turn): SentRequest['answer'] {
  const { id, url, sentAt } = turn.comment;
  return { commentId: id, url, by: turn.speaker.handle, words: excerptOf(turn, []), at: sentAt };
}

/** Every request of the viewer's that the forge has not closed. `requests` are those to the viewer. */
export function sentDecisionsIn(
  discussion: Discussion,
  requests: FeedbackRequest[],
  context: ViewerContext,
  classifier: Classifier,
): SentDecision[] {
  const assessFor = otherSidesOf(discussion, context, classifier);
  const decisions = unresolvedOwnTurns(discussion).flatMap((turn): SentDecision | [] => {
    if (recordedClosureOf(discussion, turn)) return [];
    const ranks: Asked[][] = [];
    for (const rank of addresseesOf(discussion, turn, context)) {
      if (rank.includes(ANYBODY) && ranks.length) break;
      const asked = rank.flatMap((addressee) => assessFor(addressee, turn.comment) ?? []);
      if (asked.length) ranks.push(asked);
    }
    const [foremost = []] = ranks;
    const [first] = foremost;
    if (!first) return [];

    const expected = requestKindOf(first.assessment.turn, first.classifier);
    // One person's review does not stand in for that of another who was asked by name.
    const yetToReview = foremost.filter(
      ({ assessment }) => expected === 'review' && assessment.facts.namesViewer && isWaiting(assessment),
    );
    const [awaited, asked] = yetToReview.length ? [yetToReview, yetToReview] : [foremost, ranks.flat()];
    const assessments = asked.map(({ assessment }) => assessment);
    return {
      turn,
      previous: first.assessment.previous,
      sentences: askingSentencesOf(first.assessment.turn, first.classifier).sort((a, b) => b.tags.asks - a.tags.asks),
      expected,
      askedOf: awaited.flatMap(({ addressee }) => (addressee === ANYBODY ? [] : addressee)),
      ...outcomeOf(discussion, turn, assessments, requests, first.classifier),
    };
  });
  return withOnePerThread(withRemindersFolded(discussion, decisions));
}

/** A request is answered once it is for any of those whom it asks. */
function outcomeOf(
  { turns }: Discussion,
  turn: Turn,
  assessments: Assessment[],
  requests: FeedbackRequest[],
  classifier: Classifier,
): Pick<SentDecision, 'outcome' | 'closedBy'> {
  // Any reviewer can answer what the author asks in a thread, unless it is put to one of them by name.
  const isForAnybody = turn.byAuthor && !assessments.some(({ facts }) => facts.namesViewer);
  const answersForAnybody = ({ by, turn: later }: AssessedResponse): boolean =>
    isForAnybody && by === 'other' && areInSameThread(turn, later) && substanceOf(later, classifier) >= LISTED;
  const closings = assessments
    .flatMap(({ responses }) => responses.filter((each) => each.closes >= LISTED || answersForAnybody(each)))
    .sort((a, b) => a.turn.index - b.turn.index);
  if (!closings.length) {
    const isOpen = assessments.every(({ open }) => open >= LISTED);
    return { outcome: isOpen && assessments.some(isWaiting) ? 'waiting' : 'over' };
  }

  // A vote without a word leaves nothing to read, so words that follow it are the answer.
  const closing = closings.find((each) => each.by === 'asker' || each.turn.hasBody) ?? closings[0];
  const answer = turns.find(({ comment }) => comment === closing?.turn.comment);
  if (!answer?.hasBody || answer.byViewer) return { outcome: 'over', closedBy: answer };
  const isSeen = turns
    .slice(answer.index + 1)
    .some((each) => each.byViewer && (each.vote || each.thread === answer.thread || areInSameThread(each, turn)));
  const awaitsViewer = requests.some(
    ({ closure, doubt, comments }) => !closure && !doubt && comments.some(({ id }) => id === answer.comment.id),
  );
  const isOld = (turns.at(-1)?.comment.sentAt ?? 0) - answer.comment.sentAt > MAX_ANSWER_AGE_MS;
  return { outcome: isSeen || awaitsViewer || isOld ? 'over' : 'answered', closedBy: answer };
}
