// A verdict is provisional until the encoder has read all that it rests on. These rules relate a new verdict to the
// last final one.
import type { FeedbackRequest, ListedComment, Verdict } from '@/lib/features/radar/engine/types';
import { keyPrefixOf } from '@/lib/features/radar/item-keys';
import { awaitingIn } from '@/lib/features/radar/report/report';
import type { FinalVerdict, JudgedPull, Snapshot } from '@/lib/features/radar/types';
import { forgeTime } from '@/lib/integrations/forges/sync/scope';

export function lastFinalOf(pull: JudgedPull | undefined): FinalVerdict | undefined {
  if (!pull || pull.provisional) return pull?.lastFinal;
  return { verdict: pull.verdict, judgedWith: pull.judgedWith, readAt: pull.readAt };
}

/**
 * Keeps the open requests of the last final verdict as they were, so that none comes and goes while the encoder reads.
 * Promises and sent requests are in no hurry, so new ones wait for the encoder.
 */
export function withItemsKept(
  verdict: Verdict,
  lastFinal: FinalVerdict | undefined,
  pull: Pick<JudgedPull, 'repository' | 'url'>,
): Verdict {
  // An item from before its repository was renamed has a key that the ledger and triage no longer know.
  const hasCurrentKey = ({ key }: ListedComment): boolean => key.startsWith(keyPrefixOf(pull));
  const kept = lastFinal?.verdict.requests.filter((request) => !request.closure && hasCurrentKey(request)) ?? [];
  const keptIds = new Set(kept.map(({ commentId }) => commentId));
  // A thread gives one item, so a kept request stands for its whole thread.
  const added = verdict.requests.filter(({ comments }) => !comments.some(({ id }) => keptIds.has(id)));
  const { promises, sentRequests } = lastFinal?.verdict ?? {};
  return {
    ...verdict,
    requests: [...kept, ...added],
    ...(promises?.every(hasCurrentKey) && { promises }),
    ...(sentRequests?.every(hasCurrentKey) && { sentRequests }),
  };
}

/**
 * The requests that await, or block, only because the engine, the classifier or their settings have changed: the last
 * final verdict had read their comments too, and judged them otherwise.
 */
export function reclassifiedIn(
  pull: JudgedPull,
  lastFinal: FinalVerdict | undefined,
  { scan }: Snapshot,
): FeedbackRequest[] {
  if (!lastFinal || lastFinal.judgedWith === pull.judgedWith) return [];
  const before = new Map(awaitingIn(lastFinal).map((request) => [request.commentId, request]));
  const isSameRead = lastFinal.readAt === pull.readAt;
  const lastReadAt = forgeTime(pull.repository, scan, lastFinal.readAt);
  return awaitingIn(pull).filter(({ commentId, sourceUpdatedAt, blocking }) => {
    const earlier = before.get(commentId);
    if (!earlier) return isSameRead || sourceUpdatedAt <= lastReadAt;
    // The other proofs come from the forge, so after a later read they may well be news.
    return blocking && !earlier.blocking && (isSameRead || blocking.proof === 'said');
  });
}
