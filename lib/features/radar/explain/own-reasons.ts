// Why one of the viewer's own comments is, or is not, under "You promised" and "Waiting on others".
import type { Classifier } from '@/lib/features/radar/engine/classifier/types';
import type { Discussion } from '@/lib/features/radar/engine/discussion';
import { promiseDecisionsIn } from '@/lib/features/radar/engine/promises';
import { sentDecisionsIn } from '@/lib/features/radar/engine/sent-requests';
import type { Turn } from '@/lib/features/radar/engine/turn';
import type { FeedbackRequest, ViewerContext } from '@/lib/features/radar/engine/types';
import { quoteOf } from './reasons';
import type { OwnReason, Reason } from './types';

const LISTED: Reason[] = ['promise-open', 'sent-waiting', 'sent-answered'];

/** The reason for each comment that promises or asks. Of one that does both, a reason for being listed comes first. */
export function ownReasonsIn(
  discussion: Discussion,
  requests: FeedbackRequest[],
  context: ViewerContext,
  classifier: Classifier,
): Map<Turn, OwnReason> {
  const promises = promiseDecisionsIn(discussion, requests, classifier).map(({ turn, outcome, sentences }) => ({
    turn,
    reason: outcome === 'stall' ? outcome : (`promise-${outcome}` as const),
    quote: quoteOf(turn, sentences),
  }));
  const sent = sentDecisionsIn(discussion, requests, context, classifier).map(({ turn, outcome, sentences }) => ({
    turn,
    reason: `sent-${outcome}` as const,
    quote: quoteOf(turn, sentences),
  }));
  const all = [...promises, ...sent];
  const reasons = new Map<Turn, OwnReason>();
  for (const { turn, reason, quote } of [...all.filter((each) => LISTED.includes(each.reason)), ...all]) {
    const first = reasons.get(turn);
    if (first?.reason !== reason) reasons.set(turn, first ? { ...first, secondReason: reason } : { reason, quote });
  }
  return reasons;
}
