// Requests in comments that show one sign of automation. A person may have written them, so they go under "Not sure".
import type { Actor } from '@/lib/core/types/conversation';
import { distinctById } from '@/lib/core/utils/distinct';
import { assess, NOT_SURE } from './assess';
import { candidateOf, recordedClosureOf } from './candidates';
import type { Classifier } from './classifier/types';
import { type Decision, withOnePerThread } from './decide';
import { type Discussion, readDiscussion } from './discussion';
import type { Turn } from './turn';
import type { ViewerContext } from './types';

/** Adds these requests to the decisions on people's comments, which they never change. */
export function withSuspectedRequests(
  decisions: Decision[],
  discussion: Discussion,
  context: ViewerContext,
  classifier: Classifier,
): Decision[] {
  const accounts = [...discussion.suspected].flatMap(([{ author }, signs]) => (signs.length === 1 && author) || []);
  const threadsWithItem = new Set(
    decisions.flatMap(({ outcome, turn }) => ((outcome === 'listed' || outcome === 'not-sure') && turn.thread) || []),
  );
  const suspected = distinctById(accounts)
    .flatMap((account) => requestsBy(account, discussion, context, classifier))
    .filter(({ turn }) => !turn.thread || !threadsWithItem.has(turn.thread));
  return [...decisions, ...withOnePerThread(suspected)];
}

/** The conversation is read again as if this one account were a person, so that it changes how nobody else is read. */
function requestsBy(
  { id, handle }: Actor,
  { pull, suspected }: Discussion,
  { viewer, people, habits }: ViewerContext,
  classifier: Classifier,
): Decision[] {
  const asPerson = { host: pull.repository.host, id, handle, treatAs: 'person' as const };
  const discussion = readDiscussion(pull, viewer, [asPerson, ...people], habits);
  const isAutomatic = ({ input }: Turn): boolean => classifier.tagComment(input).automatic >= 0.5;

  return discussion.turns.flatMap((turn): Decision[] => {
    const [sign, secondSign] = suspected.get(turn.comment) ?? [];
    if (!sign || secondSign || recordedClosureOf(discussion, turn)) return [];
    const candidate = candidateOf(discussion, turn);
    const assessment = candidate && assess(discussion, candidate, classifier, true);
    // The classifier's `automatic` tag is a second sign.
    if (!assessment || assessment.asks * assessment.open < NOT_SURE || isAutomatic(turn)) return [];
    return [{ ...assessment, outcome: 'not-sure', doubt: `automation-${sign}` }];
  });
}
