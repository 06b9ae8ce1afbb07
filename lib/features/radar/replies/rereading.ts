import { logError } from '@/lib/core/log/log';
import type { PullRequest } from '@/lib/core/types/conversation';
import type { FetchError } from '@/lib/core/types/problem';
import { dismissStaleAlerts } from '@/lib/features/radar/alerts/run';
import { withEncoderKept } from '@/lib/features/radar/encoder/run';
import { findStoredPull } from '@/lib/features/radar/report/scope';
import { finalisePull } from '@/lib/features/radar/scan/finalising';
import { judgePull } from '@/lib/features/radar/scan/judging';
import { refreshViews } from '@/lib/features/radar/scan/refresh-views';
import { updateCache } from '@/lib/features/radar/store/cache';
import { readSnapshot } from '@/lib/features/radar/store/snapshot';
import { fetchOpenPull, type OpenPull } from '@/lib/integrations/forges/open-pull';

/** A forge may store a write after it has given up on the response, or show it only a moment later. */
const MAX_READS = 3;
export const PAUSE_BETWEEN_READS_MS = 2500;

/** Stores what a read that began at `readAt` has found. */
async function storeRead(url: string, read: OpenPull | FetchError, readAt: number): Promise<void> {
  const snapshot = await readSnapshot();
  const previous = findStoredPull(url, snapshot);
  if (!previous) return;
  if (read.state === 'closed') await updateCache([], [previous]);
  if (read.state === 'open')
    await updateCache([await judgePull(read.pull, snapshot, { readAt, tracked: previous.tracked, previous })]);
}

export async function reread(url: string): Promise<OpenPull | FetchError> {
  const readAt = Date.now();
  const read = await fetchOpenPull(url);
  await storeRead(url, read, readAt);
  return read;
}

/**
 * Reads a pull request until it shows a write. A read that does not is never stored, since it would list an answered
 * request again.
 */
export async function lookForWrite(
  url: string,
  showsWrite: (pull: PullRequest) => boolean,
): Promise<'shown' | 'absent' | 'unread'> {
  for (let count = 1; ; count++) {
    const readAt = Date.now();
    const read = await fetchOpenPull(url);
    const isShown = read.state === 'open' && showsWrite(read.pull);
    if (isShown || read.state === 'closed') {
      await storeRead(url, read, readAt).catch(logError);
      return isShown ? 'shown' : 'unread';
    }
    if (count === MAX_READS) return read.state === 'open' ? 'absent' : 'unread';
    await new Promise((resolve) => setTimeout(resolve, PAUSE_BETWEEN_READS_MS));
  }
}

/** Lets the encoder read what is new, and brings the pages and alerts up to date. */
export async function finaliseAndShow(url: string): Promise<void> {
  const snapshot = await readSnapshot();
  const pull = findStoredPull(url, snapshot);
  if (pull?.provisional) await withEncoderKept(() => finalisePull(pull, snapshot));
  await Promise.all([refreshViews(), dismissStaleAlerts()]);
}
