// The backlog judges from the side of authors and objectors, so it has the encoder read comments that the radar need not.

import { announceChange } from '@/lib/core/messaging/send';
import { readSettings } from '@/lib/core/settings/store';
import { isWithin } from '@/lib/core/utils/time';
import { withEncoderKept } from '@/lib/features/radar/encoder/run';
import { finaliseTurn } from './pull-records';
import type { StoredBacklog } from './snapshot-types';
import { readBacklogSnapshot } from './store';

/** Open pages are told to read the store again at most this often. */
const ANNOUNCE_INTERVAL_MS = 3000;

/** Makes every provisional turn final, the oldest pull request first. Returns the updated backlog. */
export async function finaliseTurns(stored: StoredBacklog): Promise<StoredBacklog> {
  const waiting = stored.pulls.filter(({ provisional }) => provisional).sort((a, b) => a.agesFrom - b.agesFrom);
  if (!waiting.length) return stored;
  let announcedAt = 0;
  await withEncoderKept(async () => {
    for (const pull of waiting) {
      // A first run can take minutes, and turning the backlog off must not wait for it.
      if (!(await readSettings()).backlog.on) return;
      if (!isWithin(ANNOUNCE_INTERVAL_MS, announcedAt, Date.now())) {
        announcedAt = Date.now();
        announceChange();
      }
      await finaliseTurn(pull, stored);
    }
  });
  return readBacklogSnapshot();
}
