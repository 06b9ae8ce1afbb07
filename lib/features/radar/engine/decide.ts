// Turns probabilities into outcomes: listed, not sure, closed, or no request.
import type { Thread } from '@/lib/core/types/conversation';
import { type AssessedResponse, type Assessment, LISTED, NOT_SURE } from './assess';
import { recordedClosureOf } from './candidates';
import type { Classifier } from './classifier/types';
import type { Discussion } from './discussion';
import { hasTag, requestKindOf } from './reading';
import type { Turn } from './turn';
import type { Closure, Doubt } from './types';

/** Above this probability, the engine's own "yes" is not put to a second opinion. */
const SURE = 0.85;
/** A comment in a language that the classifier hardly knows is under "Not sure" from this probability. */
const NOT_SURE_IF_UNREADABLE = 0.03;

/** Says whether a doubtful comment awaits the viewer, or returns undefined to leave that to the engine. */
export type SecondOpinion = (discussion: Discussion, turn: Turn) => boolean | undefined;

export interface Decision extends Assessment {
  outcome: 'listed' | 'not-sure' | 'closed' | 'no-request';
  doubt?: Doubt;
  /** The response that closed the request. A request that the forge records as closed has none. */
  closing?: AssessedResponse;
  /** The later request in its thread that stands for this one. */
  supersededBy?: Turn;
  bySecondOpinion?: true;
}

export function decide(
  discussion: Discussion,
  assessment: Assessment,
  classifier: Classifier,
  secondOpinion?: SecondOpinion,
): Decision {
  const { turn, asks, open } = assessment;
  const decision = decideLocally(assessment, classifier);
  const isDoubtful = decision.outcome === 'not-sure' || (decision.outcome === 'listed' && asks * open < SURE);
  const opinion = isDoubtful ? secondOpinion?.(discussion, turn) : undefined;
  if (opinion === undefined) return decision;
  // A comment can talk an LLM into a "no", so that answer leaves the request under "Not sure" instead of hiding it.
  return opinion
    ? { ...assessment, outcome: 'listed', bySecondOpinion: true }
    : { ...assessment, outcome: 'not-sure', doubt: doubtOf(assessment, classifier), bySecondOpinion: true };
}

function decideLocally(assessment: Assessment, classifier: Classifier): Decision {
  const { turn, asks, open, responses } = assessment;
  const awaits = asks * open;
  if (awaits >= LISTED) return { ...assessment, outcome: 'listed' };
  if (awaits >= NOT_SURE) return { ...assessment, outcome: 'not-sure', doubt: doubtOf(assessment, classifier) };
  if (asks < LISTED) {
    const mayBeMisread = awaits >= NOT_SURE_IF_UNREADABLE && !classifier.canRead(turn.input);
    return mayBeMisread
      ? { ...assessment, outcome: 'not-sure', doubt: 'language' }
      : { ...assessment, outcome: 'no-request' };
  }
  const closing = responses.find(({ closes }) => closes >= 0.5) ?? responses.toSorted((a, b) => b.closes - a.closes)[0];
  return { ...assessment, outcome: 'closed', closing };
}

/** The least certain step on the way to "this awaits you". */
function doubtOf({ turn, facts, asks, open }: Assessment, classifier: Classifier): Doubt {
  if (!classifier.canRead(turn.input)) return 'language';
  if (open < asks) return 'ends';
  if (facts.sentWithThreads) return 'covered';
  return hasTag(turn, 'asks', classifier) && (facts.namesOther || !facts.viewerOwns || facts.otherSpokeHere)
    ? 'aimed'
    : 'asks';
}

/** What closed a request, or null if it is open. */
export function closureOf(discussion: Discussion, decision: Decision, classifier: Classifier): Closure | null {
  const { turn: request, closing, supersededBy } = decision;
  if (supersededBy) return 'superseded';
  if (!closing) return recordedClosureOf(discussion, request);
  const { turn, by, kind } = closing;
  if (kind === 'new-review') return 'withdrawn';
  if (by === 'addressee' && turn.byViewer) {
    const isReview = turn.vote !== null || turn.opensThread;
    return kind === 'unknown' && isReview && requestKindOf(request, classifier) === 'review' ? 'reviewed' : 'answered';
  }
  if (by === 'asker' && turn.vote?.outcome === 'approved') return 'asker-approved';
  if (by !== 'addressee' && hasTag(turn, 'withdrawal', classifier))
    return by === 'asker' ? 'withdrawn' : 'no-action-needed';
  return by === 'asker' ? 'asker-satisfied' : 'answered-by-another';
}

/** A thread gives one item: its latest listed request, or failing that the latest that the engine is not sure of. */
export function withOnePerThread(decisions: Decision[]): Decision[] {
  const latest = new Map<Thread | null, Decision>();
  for (const outcome of ['not-sure', 'listed'])
    for (const decision of decisions) if (decision.outcome === outcome) latest.set(decision.turn.thread, decision);
  return decisions.map((decision): Decision => {
    const item = decision.turn.thread && latest.get(decision.turn.thread);
    if (!item || item === decision) return decision;
    if (decision.outcome === 'listed') return { ...decision, outcome: 'closed', supersededBy: item.turn };
    return decision.outcome === 'not-sure' ? { ...decision, outcome: 'no-request', doubt: undefined } : decision;
  });
}
