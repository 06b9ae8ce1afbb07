import type { Settings, Setup } from '@/lib/core/settings/types';
import type { PullAddress, PullRef } from '@/lib/core/types/conversation';
import { MINUTE } from '@/lib/core/utils/time';
import type { JudgedPull, Snapshot } from '@/lib/features/radar/types';
import { forgeTime, isInScope, windowStart } from '@/lib/integrations/forges/sync/scope';
import type { ScanRecord } from '@/lib/integrations/forges/sync/types';
import { parsePullAddress } from '@/lib/integrations/forges/urls';

/**
 * A pull request that was created up to this long after a scan began is left for the next scan. One that is dated even
 * later means that a clock is wrong, and is shown anyway.
 */
const MAX_CLOCK_SKEW_MS = 2 * MINUTE;

export type WindowPosition = 'older' | 'in-window' | 'after-scan';

/**
 * Places a pull request relative to the window: the `settings.windowDays` days before the latest scan began. Only its
 * creation time matters, so that a fresh comment does not bring an old pull request into the window.
 */
export function windowPositionOf(pull: PullRef, settings: Settings, scan: ScanRecord): WindowPosition {
  const scanAt = forgeTime(pull.repository, scan, scan.startedAt);
  if (pull.createdAt > scanAt && pull.createdAt <= scanAt + MAX_CLOCK_SKEW_MS) return 'after-scan';
  return pull.createdAt < (windowStart(settings, scanAt) ?? pull.createdAt) ? 'older' : 'in-window';
}

/** Whether a scan found the pull request and its repository is still in scope. Its age does not matter. */
export function isFollowed({ tracked, repository }: JudgedPull, setup: Setup): boolean {
  return tracked && isInScope(repository, setup);
}

/** Finds the stored pull request that a link leads to. The link may be to any of its pages, such as its files. */
export function findStoredPull(link: string | PullAddress, { pulls }: Snapshot): JudgedPull | undefined {
  const address = typeof link === 'string' ? parsePullAddress(link) : link;
  return pulls.find((pull) => pull.number === address?.number && parsePullAddress(pull.url)?.key === address.key);
}
