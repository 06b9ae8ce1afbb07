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
import { sourcesOf } from './references';
import { areSentTogether } from './timeline';
import type { Turn } from './turn';
import type { FeedbackRequest, SentRequest, ViewerContext } from './types';

/** An answer is no news once the conversation has gone on for this long after it. */
const MAX_ANSWER_AGE_MS = 7 * DAY;

export interface SentDecision {
  turn: Turn;
  /** The comment as the first person asked sees it, which is how the classifier has read it. */
  asRead: Assessment;
  askedOf: Actor[];
  /**
   * `answered`: the viewer may not have seen the answer yet. `over`: they have, or they took the request back.
   * `repeated`: another of their comments stands for this one.
   */
  outcome: 'waiting' | 'answered' | 'over' | 'repeated';
  answer?: Turn;
}

export function sentRequestsIn(
  discussion: Discussion,
  requests: FeedbackRequest[],
  context: ViewerContext,
  classifier: Classifier,
): SentRequest[] {
  return sentDecisionsIn(discussion, requests, context, classifier)
    .filter(({ outcome }) => outcome === 'waiting' || outcome === 'answered')
    .map(({ turn, asRead, askedOf, answer }) => {
      const sentences = askingSentencesOf(asRead.turn, classifier).sort((a, b) => b.tags.asks - a.tags.asks);
      return {
        ...listedCommentOf(discussion.pull, asRead.turn, 'waiting', sentences, asRead.previous),
        askedOf: askedOf.map(({ id, handle, mention }) => ({ id, handle, mention })),
        askedAt: turn.comment.sentAt,
        ...(answer && { answer: answerOf(answer) }),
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
    const asked: { addressee: Actor; assessment: Assessment }[][] = [];
    for (const rank of addresseesOf(discussion, turn, context)) {
      if (rank.includes(ANYBODY) && asked.length) break;
      const inRank = rank.flatMap((addressee) => {
        const assessment = assessFor(addressee, turn.comment);
        return assessment ? { addressee, assessment } : [];
      });
      if (inRank.length) asked.push(inRank);
    }
    const [first] = asked[0] ?? [];
    if (!first) return [];
    const askedOf = (asked[0] ?? []).flatMap(({ addressee }) => (addressee === ANYBODY ? [] : addressee));
    const assessments = asked.flat().map(({ assessment }) => assessment);
    return { turn, asRead: first.assessment, askedOf, ...outcomeOf(discussion, turn, assessments, requests) };
  });
  return withoutRepeats(discussion, decisions, classifier);
}

/** Returns a function that assesses one of the viewer's comments for somebody else, or gives null if it does not ask them. */
function assessorOf(
  { pull, viewer }: Discussion,
  { people, habits }: ViewerContext,
  classifier: Classifier,
): (addressee: Actor, comment: PullComment) => Assessment | null {
  // To other people too, the viewer is a person, however often they send the same reminder.
  const vouchedFor = viewer.map(({ id, handle }) => ({ host: pull.repository.host, id, handle, treatAs: 'person' as const }));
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
    const mayAsk = facts.viewerObjects || classifier.asksViewer(turn.input, candidate.previous?.input, facts) >= LISTED;
    const assessment = mayAsk ? assess(side, candidate, classifier, false) : null;
    return assessment && assessment.asks >= LISTED ? assessment : null;
  };
}

/** A request is answered once it is for any of those whom it asks. */
function outcomeOf(
  { turns }: Discussion,
  turn: Turn,
  assessments: Assessment[],
  requests: FeedbackRequest[],
): Pick<SentDecision, 'outcome' | 'answer'> {
  const closings = assessments
    .flatMap(({ responses }) => responses.filter(({ closes }) => closes >= LISTED))
    .sort((a, b) => a.turn.index - b.turn.index);
  if (!closings.length) return { outcome: assessments.every(({ open }) => open >= LISTED) ? 'waiting' : 'over' };

  const closing = closings.find((each) => each.by === 'asker' || each.turn.hasBody);
  const answer = turns.find(({ comment }) => comment === closing?.turn.comment);
  if (!answer || answer.byViewer) return { outcome: 'over' };
  const isSeen = turns
    .slice(answer.index + 1)
    .some((each) => each.byViewer && (each.vote || each.thread === answer.thread || areInSameThread(each, turn)));
  const awaitsViewer = requests.some(
    ({ closure, doubt, comments }) => !closure && !doubt && comments.some(({ id }) => id === answer.comment.id),
  );
  const isOld = (turns.at(-1)?.comment.sentAt ?? 0) - answer.comment.sentAt > MAX_ANSWER_AGE_MS;
  return isSeen || awaitsViewer || isOld ? { outcome: 'over' } : { outcome: 'answered', answer };
}

/** A thread gives one item, and so does a request with its reminders: the first that waits, or else the first answered. */
function withoutRepeats(discussion: Discussion, decisions: SentDecision[], classifier: Classifier): SentDecision[] {
  function repeats(later: SentDecision, earlier: SentDecision): boolean {
    if (areInSameThread(later.turn, earlier.turn) || sourcesOf(later.turn, discussion).includes(earlier.turn)) return true;
    if (!later.turn.topLevel || !earlier.turn.topLevel || areSentTogether(earlier.turn.comment, later.turn.comment)) return false;
    const asksNobodyNew = later.askedOf.every(({ id }) => earlier.askedOf.some((each) => each.id === id));
    return asksNobodyNew && isReminder(later.asRead.turn, classifier);
  }

  const items: SentDecision[] = [];
  for (const outcome of ['waiting', 'answered'])
    for (const decision of decisions.filter((each) => each.outcome === outcome)) {
      const isRepeat = items.some((item) =>
        item.outcome === outcome ? repeats(decision, item) : areInSameThread(item.turn, decision.turn),
      );
      if (!isRepeat) items.push(decision);
    }
  return decisions.map((decision) =>
    decision.outcome === 'over' || items.includes(decision) ? decision : { ...decision, outcome: 'repeated' },
  );
}

/** A reminder has no subject of its own: it is a few words, or only asks for a look. */
function isReminder(turn: Turn, classifier: Classifier): boolean {
  const words = turn.segments.flatMap(({ text }) => text.split(/\s+/));
  return words.length <= 6 || requestKindOf(turn, classifier) === 'review';
}
