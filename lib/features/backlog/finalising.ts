// The backlog judges from the side of authors and objectors, so it has the encoder read comments that the radar need not.

import { isAwaited } from '@/lib/core/locks';
import { announceChange } from '@/lib/core/messaging/send';
import { isWithin } from '@/lib/core/utils/time';
import { withEncoderKept } from '@/lib/features/radar/encoder/run';
import { finaliseTurn } from './pull-records';
import type { StoredBacklog } from './snapshot-types';
import { readBacklogSnapshot } from './store';

/** Open pages are told to read the store again at most this often. */
const ANNOUNCE_INTERVAL_MS = 3000;

/**
 * Makes every provisional turn final, the oldest pull request first, and returns the updated backlog. A first run can
 * take minutes, so it gives way to whatever waits for the backlog's lock, such as erasing or a change of settings.
 */
export async function finaliseTurns(stored: StoredBacklog): Promise<StoredBacklog> {
  const waiting = stored.pulls.filter(({ provisional }) => provisional).sort((a, b) => a.agesFrom - b.agesFrom);
  if (!waiting.length) return stored;
  let announcedAt = 0;
  await withEncoderKept(async () => {
    for (const pull of waiting) {
      if (await isAwaited('backlog')) return;
      if (!isWithin(ANNOUNCE_INTERVAL_MS, announcedAt, Date.now())) {
        announcedAt = Date.now();
        announceChange();
      }
      await finaliseTurn(pull, stored);
    }
  });
  return readBacklogSnapshot();
}
