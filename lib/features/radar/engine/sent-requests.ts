// What the viewer has asked of other people. Each comment is judged as the radar of the person asked would judge it.
import type { Actor, PullComment } from '@/lib/core/types/conversation';
import { DAY } from '@/lib/core/utils/time';
import { ANYBODY, addresseesOf } from './addressees';
import { type Assessment, assess, LISTED } from './assess';
import { candidateOf, recordedClosureOf } from './candidates';
import type { Classifier } from './classifier/types';
import { areInSameThread, type Discussion, readDiscussion } from './discussion';
import { excerptOf } from './excerpt/excerpt';
import { requestFactsOf } from './facts';
import { listedCommentOf, unresolvedOwnTurns } from './own-comment';
import { askingSentencesOf, requestKindOf } from './reading';
import { withOnePerThread, withRemindersFolded } from './reminders';
import type { Turn } from './turn';
import type { FeedbackRequest, SentRequest, ViewerContext } from './types';

/** A request waits from this probability. It is above `LISTED`, as a wrong item here prompts a needless reminder. */
const WAITING = 0.65;
/** An answer is no news once the conversation has gone on for this long after it. */
const MAX_ANSWER_AGE_MS = 7 * DAY;

export interface SentDecision {
  turn: Turn;
  /** The comment as the first person asked sees it, which is how the classifier has read it. */
  asRead: Assessment;
  askedOf: Actor[];
  /**
   * `answered`: the viewer may not have seen the answer yet. `over`: they have, or it is otherwise likely to be settled.
   * `repeated`: another of their comments stands for this one.
   */
  outcome: 'waiting' | 'answered' | 'over' | 'repeated';
  /** The comment or vote that answered the request, or took it back. */
  closedBy?: Turn;
}

interface Asked {
  addressee: Actor;
  assessment: Assessment;
}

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
    .map(({ turn, asRead, askedOf, outcome, closedBy }) => {
      const sentences = askingSentencesOf(asRead.turn, classifier).sort((a, b) => b.tags.asks - a.tags.asks);
      return {
        ...listedCommentOf(discussion.pull, asRead.turn, 'waiting', sentences, asRead.previous),
        askedOf: askedOf.map(({ id, handle, mention }) => ({ id, handle, mention })),
        askedAt: turn.comment.sentAt,
        ...(outcome === 'answered' && closedBy && { answer: answerOf(closedBy) }),
      };
    });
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
  const assessFor = assessorOf(discussion, context, classifier);
  const decisions = unresolvedOwnTurns(discussion).flatMap((turn): SentDecision | [] => {
    if (recordedClosureOf(discussion, turn)) return [];
    const ranks: Asked[][] = [];
    for (const rank of addresseesOf(discussion, turn, context)) {
      if (rank.includes(ANYBODY) && ranks.length) break;
      const asked = rank.flatMap((addressee) => {
        const assessment = assessFor(addressee, turn.comment);
        return assessment ? { addressee, assessment } : [];
      });
      if (asked.length) ranks.push(asked);
    }
    const [foremost = []] = ranks;
    const asRead = foremost[0]?.assessment;
    if (!asRead) return [];

    // One person's review does not stand in for that of another who was asked by name.
    const yetToReview =
      requestKindOf(asRead.turn, classifier) === 'review'
        ? foremost.filter(({ assessment }) => assessment.facts.namesViewer && isWaiting(assessment))
        : [];
    const askedOf = (yetToReview.length ? yetToReview : foremost).flatMap(({ addressee }) =>
      addressee === ANYBODY ? [] : addressee,
    );
    const assessments = (yetToReview.length ? yetToReview : ranks.flat()).map(({ assessment }) => assessment);
    return { turn, asRead, askedOf, ...outcomeOf(discussion, turn, assessments, requests) };
  });
  return withOnePerThread(withRemindersFolded(discussion, decisions, classifier));
}

/** Returns a function that assesses one of the viewer's comments for somebody else, or gives null if it does not ask them. */
function assessorOf(
  { pull, viewer }: Discussion,
  { people, habits }: ViewerContext,
  classifier: Classifier,
): (addressee: Actor, comment: PullComment) => Assessment | null {
  // To other people too, the viewer is a person, however often they send the same reminder.
  const vouchedFor = viewer.map(({ id, handle }) => ({
    host: pull.repository.host,
    id,
    handle,
    treatAs: 'person' as const,
  }));
  const sides = new Map<string, Discussion>();
  return (addressee, comment) => {
    const seen = addressee === ANYBODY ? { ...pull, requestedReviewers: [ANYBODY] } : pull;
    const side = sides.get(addressee.id) ?? readDiscussion(seen, [addressee], [...vouchedFor, ...people], habits);
    sides.set(addressee.id, side);
    const turn = side.turns.find((each) => each.comment === comment);
    const candidate = turn && candidateOf(side, turn);
    if (!candidate) return null;
    // Most comments ask nothing, and then no response to them need be read.
    const facts = requestFactsOf(side, candidate);
    if (classifier.asksViewer(turn.input, candidate.previous?.input, facts) < WAITING) return null;
    if (classifier.tagSentences(turn.input).every(({ asks }) => asks < LISTED)) return null;
    const assessment = assess(side, candidate, classifier, false);
    return assessment && assessment.asks >= WAITING ? assessment : null;
  };
}

/** A request is answered once it is for any of those whom it asks. */
function outcomeOf(
  { turns }: Discussion,
  turn: Turn,
  assessments: Assessment[],
  requests: FeedbackRequest[],
): Pick<SentDecision, 'outcome' | 'closedBy'> {
  const closings = assessments
    .flatMap(({ responses }) => responses.filter(({ closes }) => closes >= LISTED))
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
