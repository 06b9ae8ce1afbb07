import type { Instant } from '@/lib/core/types/conversation';
import { loadNgram } from '@/lib/features/radar/encoder/weights';
import { updateCache } from '@/lib/features/radar/store/cache';
import type { JudgedPull, Snapshot } from '@/lib/features/radar/types';
import { readConversation } from '@/lib/integrations/forges/sync/conversation-store';
import { type ReadSummary, readConversations } from '@/lib/integrations/forges/sync/reading';
import type { SiteListing } from '@/lib/integrations/forges/sync/site-listing';
import type { Batch } from '@/lib/integrations/forges/types';
import { judgePull } from './judging';
import { sortByPriority } from './order';
import type { Plan } from './plan';

/** Adds to the scan's counts of pull requests: those read, the total to read, and the new or changed ones still unread. */
export type AddProgress = (read: number, total: number, changed: number) => Promise<void>;

interface ReadContext {
  snapshot: Snapshot;
  /** The site's stored pull requests, by id. */
  stored: ReadonlyMap<string, JudgedPull>;
  /** Fetch each conversation in full, without reusing its stored copy. */
  everything: boolean;
  addProgress: AddProgress;
}

/**
 * Reads, judges and stores the pull requests of a plan. One that is in the listing is read by the account that listed
 * it. Any other is tried with each account until one can read it.
 */
export async function readPlanned(
  listing: SiteListing,
  { due, unlisted, unchangedIds }: Plan,
  { snapshot, stored, everything, addProgress }: ReadContext,
): Promise<ReadSummary> {
  const countChanged = (refs: { id: string }[]): number => refs.filter(({ id }) => !unchangedIds.has(id)).length;
  async function save(batch: Batch, readAt: Instant): Promise<void> {
    const judging = batch.flatMap(({ ref, reading: { value } }) =>
      value ? judgePull(value, snapshot, { readAt, tracked: true, previous: stored.get(ref.id) }) : [],
    );
    const closed = batch.flatMap(({ ref, reading }) => (reading.value === null ? ref : []));
    await updateCache(await Promise.all(judging), closed);
    const listed = batch.flatMap(({ ref }) => (listing.pulls.has(ref.id) ? ref : []));
    await addProgress(listed.length, 0, -countChanged(listed));
  }

  if (listing.sessions.length) await addProgress(0, due.length, countChanged(due));
  // The weights load while the first responses are awaited. A failure to load them is reported by judging.
  if (due.length) loadNgram().catch(() => {});
  const mine = new Set(listing.mine);
  return readConversations(listing.sessions, {
    select(session) {
      const listed = due.filter(({ id }) => listing.pulls.get(id)?.session === session);
      return sortByPriority([...listed, ...unlisted], { stored, unchangedIds, mine, now: Date.now() });
    },
    recall: async (ref) => (!everything && stored.has(ref.id) ? readConversation(ref) : undefined),
    save,
  });
}
