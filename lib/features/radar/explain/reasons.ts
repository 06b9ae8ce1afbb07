// Why a comment is not a request to the viewer, going by the engine's decision and the classifier's tags.
import type { PullComment } from '@/lib/core/types/conversation';
import { LISTED, NOT_SURE } from '@/lib/features/radar/engine/assess';
import { type Classifier, COMMENT_TAGS } from '@/lib/features/radar/engine/classifier/types';
import type { Decision } from '@/lib/features/radar/engine/decide';
import { isGenerated } from '@/lib/features/radar/engine/generated';
import { isApp, isHuman } from '@/lib/features/radar/engine/people';
import { isForAnother, sentencesTagged } from '@/lib/features/radar/engine/reading';
import { isViewer } from '@/lib/features/radar/engine/reviews';
import type { Segment, Turn } from '@/lib/features/radar/engine/turn';
import type { AutomationSign, ViewerContext } from '@/lib/features/radar/engine/types';
import type { Reason } from './types';

interface QuotedReason {
  reason: Reason;
  quote?: string;
}

const WITHOUT_THREADS = {
  sentWithThreads: false,
  hasThreadsBeside: false,
  sharesWordsWithThreads: false,
  repeatsThreads: false,
};

/** The first of the sentences. A comment of one sentence needs no quotation, since it is shown beside its reason. */
export function quoteOf({ text }: Turn, [first]: Segment[]): string | undefined {
  return text.sentences.length > 1 ? first?.written : undefined;
}

/** Why the engine did not read a comment at all. */
export function reasonForSkipped(
  comment: PullComment,
  { viewer, people }: ViewerContext,
  signs: AutomationSign[] = [],
): Reason {
  const { author, body } = comment;
  if (!author) return 'deleted';
  if (isGenerated(comment)) return 'generated';
  if (isViewer(author, viewer)) return 'own';
  if (signs.includes('template'))
    return signs.includes('name') ? 'automation-by-name-and-template' : 'automation-by-template';
  if (!body.trim() && isHuman(author, people)) return 'no-words';
  if (isApp(author)) return 'automation';
  return people.some(({ id }) => id === author.id) ? 'automation-by-choice' : 'automation-by-name';
}

export function reasonForTurn(turn: Turn, decisions: Decision[], classifier: Classifier): QuotedReason {
  const asReply = reasonAsReply(turn, decisions, classifier);
  if (asReply) return asReply;
  if (turn.byViewer) return { reason: turn.thread?.resolved || turn.comment.resolved ? 'own-resolved' : 'own' };
  if (!turn.hasBody) return { reason: 'no-words' };

  const decision = decisions.find((each) => each.turn === turn);
  if (decision && (decision.bySecondOpinion || decision.asks * decision.open >= NOT_SURE))
    return { reason: 'listed-once' };
  if (!turn.text.sentences.length && !turn.text.parts.includes('suggested edit')) return { reason: 'set-aside' };
  if (classifier.tagComment(turn.input).automatic >= 0.5) return { reason: 'automatic' };

  const asking = sentencesTagged(turn, 'asks', classifier);
  if (asking.length && asking.every(isForAnother)) return { reason: 'for-another', quote: quoteOf(turn, asking) };
  if (!decision) return { reason: 'no-link' };
  const optional = sentencesTagged(turn, 'optional', classifier);
  if (optional.length) return { reason: 'optional', quote: quoteOf(turn, optional) };
  if (isLeftToThreads(decision, classifier)) return { reason: 'summary' };
  if (asking.length) return { reason: 'not-for-viewer', quote: quoteOf(turn, asking) };
  const naming = turn.segments.filter(({ namings }) => namings.some(({ role }) => role === 'viewer'));
  return naming.length ? { reason: 'in-passing', quote: quoteOf(turn, naming) } : { reason: 'no-request' };
}

/** How a reply was read, if it left a request open. */
function reasonAsReply(turn: Turn, decisions: Decision[], classifier: Classifier): QuotedReason | undefined {
  const failedToClose = decisions.some(
    ({ outcome, responses }) =>
      outcome !== 'no-request' &&
      responses.some((each) => each.turn === turn && each.by === 'addressee' && each.closes < 0.5),
  );
  const tag = failedToClose && COMMENT_TAGS.find((each) => classifier.tagComment(turn.input)[each] >= 0.5);
  return tag ? { reason: tag } : undefined;
}

/** Whether a top-level comment would be a request if its writer's threads were not there. */
function isLeftToThreads({ turn, previous, facts }: Decision, classifier: Classifier): boolean {
  if (!facts.sentWithThreads && !facts.hasThreadsBeside) return false;
  return classifier.asksViewer(turn.input, previous?.input, { ...facts, ...WITHOUT_THREADS }) >= LISTED;
}
