// A thread gives one sent request, and so does a request with its reminders.
import { wordsOf } from './classifier/words';
import { areInSameThread, type Discussion } from './discussion';
import { sourcesOf } from './references';
import type { SentDecision } from './sent-decision';
import { areSentTogether } from './timeline';

/** A comment that is this short, apart from mentions, has no subject of its own. */
const MAX_PING_WORDS = 3;

/** Folds each reminder outside a thread into the request that it repeats. An answer to either answers both. */
export function withRemindersFolded(discussion: Discussion, decisions: SentDecision[]): SentDecision[] {
  function remindsOf({ turn, expected, askedOf }: SentDecision, earlier: SentDecision): boolean {
    if (!turn.topLevel || earlier.outcome === 'repeated') return false;
    if ((earlier.closedBy?.index ?? Infinity) < turn.index || (earlier.outcome === 'over' && !earlier.closedBy))
      return false;
    if (!askedOf.every(({ id }) => !earlier.askedOf.length || earlier.askedOf.some((each) => each.id === id)))
      return false;
    if (sourcesOf(turn, discussion).includes(earlier.turn)) return true;
    if (!earlier.turn.topLevel || areSentTogether(earlier.turn.comment, turn.comment)) return false;
    const words = turn.segments.flatMap(({ text }) =>
      wordsOf(text.replace(/@\w+/g, '')).filter((word) => /\p{L}/u.test(word)),
    );
    return words.length <= MAX_PING_WORDS || expected === 'review';
  }

  const folded: SentDecision[] = [];
  for (const decision of decisions) {
    const at = folded.findLastIndex((earlier) => remindsOf(decision, earlier));
    const first = folded[at];
    if (first?.outcome === 'waiting' && decision.closedBy && !decision.closedBy.byViewer)
      folded[at] = { ...first, outcome: decision.outcome, closedBy: decision.closedBy };
    folded.push(first ? { ...decision, outcome: 'repeated' } : decision);
  }
  return folded;
}

/** The item of a thread is its first request that waits, or failing that its first with a new answer. */
export function withOnePerThread(decisions: SentDecision[]): SentDecision[] {
  const listed = ['waiting', 'answered'].flatMap((wanted) => decisions.filter(({ outcome }) => outcome === wanted));
  return decisions.map((decision) => {
    const item = listed.find(({ turn }) => areInSameThread(turn, decision.turn)) ?? decision;
    return item === decision || decision.outcome === 'over' ? decision : { ...decision, outcome: 'repeated' };
  });
}
