// Puts the questions about one candidate to a classifier, and combines the answers into the probability that it awaits.
import { type Candidate, type Response, recordedClosureOf, responsesTo } from './candidates';
import type { Classifier, Facts } from './classifier/types';
import type { Discussion } from './discussion';
import { requestFactsOf, responseFactsOf } from './facts';
import { hasTag, promisingSentencesOf, requestKindOf } from './reading';
import { areSentTogether } from './timeline';
import type { Turn } from './turn';

/** A comment is in the report from this probability. docs/accuracy.md has the trade-off. */
export const LISTED = 0.5;
/** Below `LISTED`, a comment is under "Not sure" from this probability. */
export const NOT_SURE = 0.08;
/** A withdrawal settles a request that it closes with at least this probability. */
const OUTRIGHT_FROM = 0.8;

export interface AssessedResponse extends Response {
  /** The facts that the classifier got, or null if a rule applied. */
  facts: Facts | null;
  /** The probability that the response closed the request. */
  closes: number;
}

export interface Assessment extends Candidate {
  facts: Facts;
  /** The probability that the comment asked something of the viewer. */
  asks: number;
  /** The responses that were considered, which stop where the outcome was settled. */
  responses: AssessedResponse[];
  /** The probability that nothing has closed the request. */
  open: number;
}

/** The probability that a comment is a person's own answer, and neither a stall nor an automatic message. */
export function substanceOf({ input }: Turn, classifier: Classifier): number {
  const { stall, automatic } = classifier.tagComment(input);
  return (1 - stall) * (1 - automatic);
}

/** Some responses cannot close some kinds of request, whatever they say. */
function couldClose({ turn }: Response, request: Turn, facts: Facts, classifier: Classifier): boolean {
  // A vote without a word gives a review or a decision, but answers no question.
  if (!turn.hasBody) return requestKindOf(request, classifier) !== 'answer';
  // A bare "never mind" takes back only the last thing that its writer said.
  const isAboutLaterWords = facts.byAsker && facts.askerWentOn && !facts.sharesOneTerm && !facts.refersToRequest;
  if (isAboutLaterWords && !turn.vote && turn.segments.length === 1 && hasTag(turn, 'withdrawal', classifier))
    return false;
  if (!areSentTogether(request.comment, turn.comment) || facts.viewerSpokeBetween) return true;
  // Praise that is sent along with a request, or an author's thanks in advance for a review, is only good manners.
  const isManners = !facts.inSameThread || (request.byAuthor && requestKindOf(request, classifier) === 'review');
  return !isManners || hasTag(turn, 'withdrawal', classifier);
}

/** A promise that probably closes a request leaves no doubt, or one matter would be under both "You promised" and "Not sure". */
function isSettledByPromise({ turn }: Response, closes: number, classifier: Classifier): boolean {
  const leavesDoubt = closes > LISTED && 1 - closes >= NOT_SURE;
  return leavesDoubt && turn.byViewer && promisingSentencesOf(turn, classifier).length > 0;
}

/** Whether a comment cannot await, whatever it says: the forge has closed it, or the viewer has answered in its thread. */
export function isPlainlyClosed(discussion: Discussion, turn: Turn, classifier: Classifier): boolean {
  if (recordedClosureOf(discussion, turn)) return true;
  if (turn.byViewer || !turn.thread) return false;
  const reply = discussion.turns.find(
    (each) => each.index > turn.index && each.thread === turn.thread && each.byViewer && each.hasBody,
  );
  return reply !== undefined && 1 - substanceOf(reply, classifier) < NOT_SURE;
}

/** With `openOnly`, returns null as soon as it is clear that the comment does not await, which saves reading it. */
export function assess(
  discussion: Discussion,
  candidate: Candidate,
  classifier: Classifier,
  openOnly: boolean,
): Assessment | null {
  const { turn, previous } = candidate;
  let open = recordedClosureOf(discussion, turn) ? 0 : 1;
  const assessed: AssessedResponse[] = [];
  function add(response: Response, facts: Facts | null, probability: number): void {
    const closes = isSettledByPromise(response, probability, classifier) ? 1 : probability;
    assessed.push({ ...response, facts, closes });
    open *= 1 - closes;
  }

  // The rules go first, since most requests are closed by a plain reply.
  const responses = open ? responsesTo(discussion, candidate) : [];
  for (const response of responses)
    if (response.kind !== 'unknown' && open >= NOT_SURE) add(response, null, substanceOf(response.turn, classifier));
  if (openOnly && open < NOT_SURE) return null;

  const facts = requestFactsOf(discussion, candidate);
  let asks = classifier.asksViewer(turn.input, previous?.input, facts);
  // An author who tells the whole pull request that feedback is addressed hands it back to a reviewer who objects.
  if (facts.viewerObjects && facts.byAuthor && facts.topLevel && (facts.namesViewer || !facts.namesOther))
    asks = Math.max(asks, ...classifier.tagSentences(turn.input).map(({ done }) => done));
  if (asks >= NOT_SURE) asks *= 1 - classifier.tagComment(turn.input).automatic;
  for (const response of responses) {
    if (response.kind !== 'unknown' || asks * open < NOT_SURE) continue;
    const responseFacts = responseFactsOf(discussion, candidate, response);
    if (!couldClose(response, turn, responseFacts, classifier)) continue;
    const closes = classifier.closes(turn.input, response.turn.input, responseFacts);
    // A response that probably closes the request, and says outright that nothing is needed, leaves no doubt.
    const isOutright = closes >= OUTRIGHT_FROM && hasTag(response.turn, 'withdrawal', classifier);
    add(response, responseFacts, (isOutright ? 1 : closes) * substanceOf(response.turn, classifier));
  }
  return { ...candidate, facts, asks, responses: assessed.sort((a, b) => a.turn.index - b.turn.index), open };
}
