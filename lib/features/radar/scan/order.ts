// The order of reading, which decides what a scan reaches before its share of the rate limit runs out.
import type { Instant, PullRef } from '@/lib/core/types/conversation';
import type { JudgedPull, Snapshot } from '@/lib/features/radar/types';
import { hasOpenRequest } from './tiers';

/**
 * At most this many unchanged pull requests with open requests are read before the changed ones. Without a limit, a
 * long list of them could keep the others from ever being read.
 */
const MAX_READ_AHEAD_OF_CHANGES = 20;

/** How urgent a pull request is to read. The time since its last read is multiplied by this. */
const WEIGHTS = { awaiting: 4, mine: 2, other: 1 };

interface OrderInputs {
  stored: ReadonlyMap<string, JudgedPull>;
  unchangedIds: ReadonlySet<string>;
  /** The ids of the user's own pull requests. */
  mine: ReadonlySet<string>;
  now: Instant;
}

/**
 * Orders pull requests for reading: first the unchanged ones with an open request, then the new and changed ones by
 * weight, and then the rest by how long they have gone unread.
 */
export function sortByPriority(pulls: PullRef[], { stored, unchangedIds, mine, now }: OrderInputs): PullRef[] {
  const isAwaiting = ({ id }: PullRef): boolean => {
    const last = stored.get(id);
    return last !== undefined && hasOpenRequest(last);
  };
  const weightOf = (pull: PullRef): number =>
    isAwaiting(pull) ? WEIGHTS.awaiting : mine.has(pull.id) ? WEIGHTS.mine : WEIGHTS.other;
  const weightedWaitOf = (pull: PullRef): number => Math.abs(now - (stored.get(pull.id)?.readAt ?? 0)) * weightOf(pull);
  const unchanged = pulls
    .filter(({ id }) => unchangedIds.has(id))
    .sort((a, b) => weightedWaitOf(b) - weightedWaitOf(a));
  const changed = pulls
    .filter(({ id }) => !unchangedIds.has(id))
    .sort(
      (a, b) =>
        weightOf(b) - weightOf(a) ||
        (stored.get(a.id)?.readAt ?? 0) - (stored.get(b.id)?.readAt ?? 0) ||
        b.createdAt - a.createdAt,
    );
  const first = new Set(unchanged.filter(isAwaiting).slice(0, MAX_READ_AHEAD_OF_CHANGES));
  return [...first, ...changed, ...unchanged.filter((pull) => !first.has(pull))];
}

/** Orders pull requests for the encoder: the blocking ones, the user's own, and the rest, each with open requests first. */
export function sortForEncoder(pulls: JudgedPull[], { accounts }: Snapshot): JudgedPull[] {
  const rankOf = (pull: JudgedPull): number => {
    const isMine = accounts.some(({ host, user }) => host === pull.repository.host && pull.ownerIds?.includes(user.id));
    if (pull.verdict.requests.some(({ blocking }) => blocking)) return 0;
    return (isMine ? 1 : 3) + Number(!hasOpenRequest(pull));
  };
  return pulls.toSorted((a, b) => rankOf(a) - rankOf(b) || b.createdAt - a.createdAt);
}
