import type { WriteTransaction } from '@/lib/core/database/schema';
import type { FollowedPull, JudgedPull, RequestCounting } from '@/lib/features/radar/types';

type Transaction = WriteTransaction<'followed' | 'ledger' | 'alerts' | 'triage'>;

/**
 * Saves a pull request's `followed` record, which says which of its requests have counted towards the badge or been due
 * for the digest. A status is only ever added or raised from `counted` to `due`.
 */
export async function saveFollowed(
  tx: Transaction,
  { id, repository, number, url, createdAt, verdict }: JudgedPull,
  countings: RequestCounting[],
  before: FollowedPull | undefined,
): Promise<FollowedPull> {
  const requests = { ...before?.requests };
  for (const { key, commentId, counts, due } of countings) {
    if (counts || requests[commentId] || (await wasShownBefore(tx, key)))
      requests[commentId] = due ? 'due' : (requests[commentId] ?? 'counted');
  }
  const hasOpenRequest = verdict.requests.some(({ closure }) => !closure);
  const followed = { id, repository, number, url, createdAt, hasOpenRequest, requests };
  if (JSON.stringify(followed) !== JSON.stringify(before)) await tx.objectStore('followed').put(followed);
  return followed;
}

/**
 * Whether the user has been shown a request, in this browser or in the one that an imported file came from. A ledger
 * entry, an alert record or a snooze is the evidence.
 */
async function wasShownBefore(tx: Transaction, key: string): Promise<boolean> {
  const [delivered, alerted, triage] = await Promise.all([
    tx.objectStore('ledger').count(key),
    tx.objectStore('alerts').count(key),
    tx.objectStore('triage').get(key),
  ]);
  return delivered + alerted > 0 || triage?.kind === 'snoozed';
}
