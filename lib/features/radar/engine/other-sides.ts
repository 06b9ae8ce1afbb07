// Assesses a comment of the viewer's as the radar of the person asked would.
import type { Actor, PullComment } from '@/lib/core/types/conversation';
import { ANYBODY } from './addressees';
import { type Assessment, assess, isPlainlyClosed, LISTED } from './assess';
import { type Candidate, candidateOf } from './candidates';
import type { Classifier, TextInput } from './classifier/types';
import { type Discussion, readDiscussion } from './discussion';
import { requestFactsOf } from './facts';
import type { ViewerContext } from './types';

/** A sent request is listed from this probability. It is above `LISTED`, as a wrong item prompts a needless reminder. */
export const WAITING = 0.75;
/** The encoder hardly ever lifts a comment to `WAITING` from below this answer of the instant classifier. */
const MIN_INSTANT_ASKS = 0.05;

export interface Asked {
  addressee: Actor;
  assessment: Assessment;
  /** The classifier that has read the comment. */
  classifier: Classifier;
}

/** Returns a function that assesses a comment for one addressee, or gives null if it does not ask them. */
export function otherSidesOf(
  { pull, viewer }: Discussion,
  { people, habits }: ViewerContext,
  best: Classifier,
): (addressee: Actor, comment: PullComment) => Asked | null {
  // To other people too, the viewer is a person, however often they send the same reminder.
  const { host } = pull.repository;
  const rulings = [...viewer.map(({ id, handle }) => ({ host, id, handle, treatAs: 'person' as const })), ...people];
  const sides = new Map<string, Discussion>();

  return (addressee, comment) => {
    const seen = addressee === ANYBODY ? { ...pull, requestedReviewers: [ANYBODY] } : pull;
    const side = sides.get(addressee.id) ?? readDiscussion(seen, [addressee], rulings, habits);
    sides.set(addressee.id, side);
    const turn = side.turns.find((each) => each.comment === comment);
    const candidate = turn && candidateOf(side, turn);
    if (!candidate) return null;

    const facts = requestFactsOf(side, candidate);
    const asksBy = (classifier: Classifier): number =>
      classifier.asksViewer(turn.input, candidate.previous?.input, facts);
    const instant = best.instant?.canRead(turn.input) ? best.instant : undefined;
    if (instant && asksBy(instant) < MIN_INSTANT_ASKS) return null;
    const classifier = instant && isPlainlyAnswered(side, candidate, instant) ? instant : best;
    if (asksBy(classifier) < WAITING || classifier.tagSentences(turn.input).every(({ asks }) => asks < LISTED))
      return null;
    const assessment = assess(side, candidate, sparingReminders(classifier), false);
    return assessment && assessment.asks >= WAITING ? { addressee, assessment, classifier } : null;
  };
}

/** A reminder never closes a request, although each would otherwise make that a little more likely. */
function sparingReminders(classifier: Classifier): Classifier {
  const isReminder = (comment: TextInput): boolean => {
    const sentences = classifier.tagSentences(comment);
    return sentences.some(({ asks }) => asks >= LISTED) && sentences.every(({ withdrawal }) => withdrawal < LISTED);
  };
  return {
    ...classifier,
    closes: (request, response, facts) =>
      facts.byAsker && !facts.viewerSpokeBetween && isReminder(response)
        ? 0
        : classifier.closes(request, response, facts),
  };
}

/** Most requests have a plain reply, and cannot wait whatever they say, so they are not worth a run of the encoder. */
function isPlainlyAnswered(side: Discussion, { turn }: Candidate, instant: Classifier): boolean {
  const reply = side.turns.find((each) => each.index > turn.index && each.thread === turn.thread && each.byViewer);
  return reply !== undefined && instant.canRead(reply.input) && isPlainlyClosed(side, turn, instant);
}
