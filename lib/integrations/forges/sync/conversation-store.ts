// The cache of conversations that all features share. Each feature derives records from it into a store of its own,
// and a conversation stays for as long as any of those stores has a record of it.

import { database } from '@/lib/core/database/database';
import { type CacheKey, DERIVED_STORES, type WriteTransaction } from '@/lib/core/database/schema';
import type { Instant, PullRef, PullRequest } from '@/lib/core/types/conversation';
import type { CacheEntry } from './types';

export const CACHE_STORES = [
  'conversations',
  'cacheEntries',
  'embeddings',
  'secondOpinions',
  ...DERIVED_STORES,
] as const;

type CacheTransaction = WriteTransaction<(typeof CACHE_STORES)[number]>;
type PullId = Pick<PullRef, 'repository' | 'id'>;

export function cacheKey({ repository, id }: PullId): CacheKey {
  return [repository.host, id];
}

export async function readConversation(pull: PullId): Promise<PullRequest | undefined> {
  return (await database()).get('conversations', cacheKey(pull));
}

export async function readCacheEntries(): Promise<CacheEntry[]> {
  return (await database()).getAll('cacheEntries');
}

/**
 * Whether the stored record comes from a read that began after `readAt`. Two reads of a pull request can overlap, and
 * the earlier must not overwrite the later. A stored time in the future is ignored, since the clock was wrong.
 */
export function hasLaterRead(stored: { readAt: Instant } | undefined, readAt: Instant): boolean {
  return stored !== undefined && stored.readAt > readAt && stored.readAt <= Date.now();
}

/**
 * Stores a conversation and returns its version. Stores nothing, and returns undefined, if the cache has a later read.
 */
export async function saveConversation(
  tx: CacheTransaction,
  pull: PullRequest,
  readAt: Instant,
): Promise<number | undefined> {
  const [conversations, entries] = [tx.objectStore('conversations'), tx.objectStore('cacheEntries')];
  const [stored, entry] = await Promise.all([conversations.get(cacheKey(pull)), entries.get(cacheKey(pull))]);
  if (hasLaterRead(entry, readAt)) return undefined;
  const hasChanged = !stored || JSON.stringify(stored) !== JSON.stringify(pull);
  const version = (entry?.version ?? 0) + Number(hasChanged);
  await Promise.all([
    hasChanged && conversations.put(pull),
    entries.put({ id: pull.id, repository: pull.repository, readAt, version }),
  ]);
  return version;
}

/** Deletes a conversation and every feature's record of it, as when a read has shown the pull request to be closed. */
export async function deleteFromCache(tx: CacheTransaction, pull: PullId): Promise<void> {
  await Promise.all(CACHE_STORES.map((name) => tx.objectStore(name).delete(cacheKey(pull))));
}

/**
 * Deletes one feature's record of a pull request, and the conversation too if no other feature has a record of it.
 * `mayHaveClosed` tells the other features that the pull request has vanished from a listing.
 */
export async function releasePull(
  tx: CacheTransaction,
  store: (typeof DERIVED_STORES)[number],
  pull: PullId,
  { mayHaveClosed = false } = {},
): Promise<void> {
  const key = cacheKey(pull);
  await tx.objectStore(store).delete(key);
  const counts = await Promise.all(DERIVED_STORES.map((name) => tx.objectStore(name).count(key)));
  if (!counts.some(Boolean)) await deleteFromCache(tx, pull);
  else if (mayHaveClosed) await setMayHaveClosed(tx, pull, true);
}

/** Clears the `mayHaveClosed` flag of pull requests that a listing has since shown to be open. */
export async function confirmOpen(pulls: PullId[]): Promise<void> {
  if (!pulls.length) return;
  const tx = (await database()).transaction('cacheEntries', 'readwrite');
  await Promise.all([...pulls.map((pull) => setMayHaveClosed(tx, pull, false)), tx.done]);
}

async function setMayHaveClosed(
  tx: WriteTransaction<'cacheEntries'>,
  pull: PullId,
  mayHaveClosed: boolean,
): Promise<void> {
  const entries = tx.objectStore('cacheEntries');
  const entry = await entries.get(cacheKey(pull));
  if (entry) await entries.put({ ...entry, mayHaveClosed });
}
