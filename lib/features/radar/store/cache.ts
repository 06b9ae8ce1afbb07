import { database } from '@/lib/core/database/database';
import type { WriteTransaction } from '@/lib/core/database/schema';
import type { PullRef, PullRequest } from '@/lib/core/types/conversation';
import { recordWithoutAlert } from '@/lib/features/radar/alerts/store';
import type { FeedbackRequest } from '@/lib/features/radar/engine/types';
import type { JudgedPull, RequestCounting } from '@/lib/features/radar/types';
import {
  CACHE_STORES,
  cacheKey,
  deleteFromCache,
  hasLaterRead,
  releasePull,
  saveConversation,
} from '@/lib/integrations/forges/sync/conversation-store';
import type { CacheEntry } from '@/lib/integrations/forges/sync/types';
import { saveFollowed } from './followed';
import { KEYED_BY_URL, moveKeys } from './renaming';

const STORES = [...CACHE_STORES, 'accounts', 'followed', ...KEYED_BY_URL] as const;

export interface JudgedConversation {
  pull: PullRequest;
  judged: JudgedPull;
  /** For each awaiting request, whether it counts towards the badge and is due for the digest. */
  standings: RequestCounting[];
  /** The old requests that only a change of engine or classifier has brought up. They raise no alert. */
  reclassified: FeedbackRequest[];
}

/** Reads a pull request's verdict and conversation in one transaction, so that they belong together. */
export async function readCached(
  ref: PullRef,
): Promise<{ previous?: JudgedPull; pull?: PullRequest; entry?: CacheEntry }> {
  const tx = (await database()).transaction(['verdicts', 'conversations', 'cacheEntries']);
  const [previous, pull, entry] = await Promise.all([
    tx.objectStore('verdicts').get(cacheKey(ref)),
    tx.objectStore('conversations').get(cacheKey(ref)),
    tx.objectStore('cacheEntries').get(cacheKey(ref)),
  ]);
  return { previous, pull, entry };
}

/** Stores a new verdict on a cached conversation. A pull request that a scan has meanwhile deleted stays deleted. */
export async function replaceVerdict(conversation: JudgedConversation): Promise<void> {
  const tx = (await database()).transaction(STORES, 'readwrite');
  const replace = async (): Promise<void> => {
    if (await tx.objectStore('verdicts').count(cacheKey(conversation.pull))) await saveJudged(tx, conversation);
  };
  await Promise.all([replace(), tx.done]);
}

/** Stores conversations with their verdicts, and deletes closed pull requests, in one transaction. */
export async function updateCache(conversations: JudgedConversation[], closed: PullRef[] = []): Promise<void> {
  const tx = (await database()).transaction(STORES, 'readwrite');
  const applyChanges = async (): Promise<void> => {
    // A read that was under way when its account was removed, or everything erased, must leave nothing behind.
    const sites = new Set((await tx.objectStore('accounts').getAll()).map(({ site }) => site));
    for (const each of conversations) if (sites.has(each.pull.repository.site)) await saveJudged(tx, each);
    await Promise.all(
      closed.flatMap((pull) => [deleteFromCache(tx, pull), tx.objectStore('followed').delete(cacheKey(pull))]),
    );
  };
  await Promise.all([applyChanges(), tx.done]);
}

/** Stops following pull requests that are no longer listed or found. */
export async function dropUnlisted(pulls: PullRef[]): Promise<void> {
  const tx = (await database()).transaction(STORES, 'readwrite');
  await Promise.all([
    ...pulls.map((pull) => releasePull(tx, 'verdicts', pull, { mayHaveClosed: true })),
    ...pulls.map((pull) => tx.objectStore('followed').delete(cacheKey(pull))),
    tx.done,
  ]);
}

/**
 * Evicts pull requests that are out of scope but may still be open. Their `followed` records are kept, in case their
 * repository is added again.
 */
export async function evictFromCache(pulls: PullRef[]): Promise<void> {
  const tx = (await database()).transaction(CACHE_STORES, 'readwrite');
  await Promise.all([...pulls.map((pull) => releasePull(tx, 'verdicts', pull)), tx.done]);
}

async function saveJudged(
  tx: WriteTransaction<(typeof STORES)[number]>,
  { pull, judged, standings, reclassified }: JudgedConversation,
): Promise<void> {
  const verdicts = tx.objectStore('verdicts');
  const [stored, followed] = await Promise.all([
    verdicts.get(cacheKey(pull)),
    tx.objectStore('followed').get(cacheKey(pull)),
  ]);
  const tracked = judged.tracked || Boolean(stored?.tracked);
  // Two reads can overlap, and the one that began earlier must not overwrite the other.
  const isSuperseded = hasLaterRead(stored, judged.readAt);
  const earlierUrl = (stored ?? followed)?.url;
  // The repository was renamed or moved, and item keys contain the pull request's URL.
  if (!isSuperseded && earlierUrl && earlierUrl !== pull.url) {
    const { forge } = pull.repository;
    await moveKeys(tx, `${forge}|${earlierUrl}|`, `${forge}|${pull.url}|`);
  }
  const latest = stored && isSuperseded ? stored : judged;
  if (!isSuperseded) await saveConversation(tx, pull, judged.readAt);
  await verdicts.put({ ...latest, tracked });
  if (judged.provisional || latest.provisional || !(followed || (tracked && judged.hadRequest))) return;
  const { requests } = await saveFollowed(tx, latest, standings, followed);
  // An alert record would make a request count, so one that is only under the filter "Older" gets none.
  const counted = reclassified.filter(({ comments }) => comments.some(({ id }) => requests[id]));
  for (const request of counted) await recordWithoutAlert(tx, request);
}
