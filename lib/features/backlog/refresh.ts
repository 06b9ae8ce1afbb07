// Keeps the backlog's records current: from the shared cache after every scan, and twice an hour by a sweep, which
// lists every open pull request of a site.

import { saveJobState } from '@/lib/core/database/job-state';
import type { Instant, PullRef } from '@/lib/core/types/conversation';
import { pullKey } from '@/lib/core/utils/keys';
import { isWithin, MINUTE } from '@/lib/core/utils/time';
import { readWorkingEncoderId } from '@/lib/features/radar/encoder/status';
import { readCacheEntries, readConversation } from '@/lib/integrations/forges/sync/conversation-store';
import type { SyncCycle } from '@/lib/integrations/forges/sync/cycle';
import { toBacklogPull, turnInputsOn } from './pull-records';
import { backlogRepositories, savedEntriesOf, sweepCoverage } from './rules/scope';
import type { StoredBacklog } from './snapshot-types';
import { readBacklogSnapshot, removeFromBacklog, updateBacklog } from './store';
import { type CacheEntries, type SweepDepth, sweepSite } from './sweep';
import type { BacklogPull } from './types';

/** The docs promise a sweep every 30 minutes. The half minute allows for a late alarm. */
const MAX_SWEEP_INTERVAL_MS = 29.5 * MINUTE;
const MAX_RETRY_INTERVAL_MS = 10 * MINUTE;
const MAX_PULLS_PER_TRANSACTION = 50;

/** Sweeps the sites that are due, or all of them if a depth is given. Returns the updated backlog. */
export async function refreshBacklog(
  before: StoredBacklog,
  cycle: SyncCycle,
  depth?: SweepDepth,
): Promise<StoredBacklog> {
  const savedRepositories = backlogRepositories(before);
  const isInScope = (pull: Pick<PullRef, 'repository'>): boolean => savedEntriesOf(pull, savedRepositories).length > 0;
  const entries = new Map((await readCacheEntries()).filter(isInScope).map((entry) => [pullKey(entry), entry]));
  await removeFromBacklog(before.pulls.filter((pull) => !isInScope(pull)));
  const stored = {
    ...before,
    pulls: await updateFromCache({ ...before, pulls: before.pulls.filter(isInScope) }, entries),
  };

  const sites = [...new Set(savedRepositories.map(({ site }) => site))];
  // `paced` means that the scan used up its share of the rate limit. The sweep then waits, so as not to compete with
  // it.
  const isScanBehind = (site: string): boolean =>
    Boolean(stored.scan?.finished?.problems.some((each) => each.site === site && each.cause === 'paced'));
  const dueSites = sites.filter(
    (site) => !isScanBehind(site) && (depth || isSweepDue(site, stored, entries, Date.now())),
  );
  if (!dueSites.length && Object.keys(stored.sweeps).length === sites.length) return stored;

  const sweeps = Object.fromEntries(Object.entries(stored.sweeps).filter(([site]) => sites.includes(site)));
  // Sites are swept side by side, so that a server that hangs holds up no other.
  await Promise.all(
    dueSites.map(async (site) => {
      sweeps[site] = await sweepSite(site, { stored, entries, cycle, depth: depth ?? 'due' });
    }),
  );
  await saveJobState('sweeps', sweeps);
  return readBacklogSnapshot();
}

function isSweepDue(site: string, stored: StoredBacklog, entries: CacheEntries, now: Instant): boolean {
  const last = stored.sweeps[site];
  if (last?.covered !== sweepCoverage(site, stored) || !last.listed.length) return true;
  if (last.problems.some(({ cause }) => cause === 'paced')) return true;
  const pulls = stored.pulls.filter(({ repository }) => repository.site === site);
  if (pulls.some((pull) => entries.get(pullKey(pull))?.mayHaveClosed)) return true;
  const hasFailed = last.problems.length > 0 || pulls.some(({ problem }) => problem);
  const interval = hasFailed ? MAX_RETRY_INTERVAL_MS : MAX_SWEEP_INTERVAL_MS;
  // A sweep runs only after a scan, so it is due now if waiting for the next scan would exceed the interval.
  return !isWithin(interval - stored.settings.scanMinutes * MINUTE, last.at, now);
}

/**
 * Recomputes each record whose cached conversation, engine, encoder or people settings have changed. It makes no request.
 */
async function updateFromCache(stored: StoredBacklog, entries: CacheEntries): Promise<BacklogPull[]> {
  const records = new Map(stored.pulls.map((pull) => [pullKey(pull), pull]));
  const outdated = new Map<string, Pick<BacklogPull, 'id' | 'repository' | 'readAt' | 'version'>>();
  const encoderId = await readWorkingEncoderId();
  const judgedWithByHost = new Map(
    stored.accounts.map(({ host }) => [host, turnInputsOn(host, stored, encoderId).judgedWith]),
  );
  for (const [key, pull] of records)
    if (pull.judgedWith !== judgedWithByHost.get(pull.repository.host)) outdated.set(key, pull);
  for (const [key, entry] of entries) {
    const last = records.get(key);
    const sweptAt = stored.sweeps[entry.repository.site]?.at ?? 0;
    // A cached pull request with no record is added only if it was read after the last sweep. Otherwise the sweep did
    // not list it, so it has closed. A sweep time in the future comes from a wrong clock, and proves nothing.
    const isOutdated = last
      ? last.version !== entry.version || (last.problem && last.readAt !== entry.readAt)
      : entry.readAt > sweptAt || sweptAt > Date.now();
    if (isOutdated) outdated.set(key, entry);
  }

  for (const queue = [...outdated]; queue.length; ) {
    const updated = await Promise.all(
      queue.splice(0, MAX_PULLS_PER_TRANSACTION).map(async ([key, source]) => {
        const conversation = await readConversation(source);
        if (!conversation) return [];
        const pull = await toBacklogPull(conversation, stored, records.get(key), source.readAt);
        return { pull: { ...pull, version: source.version } };
      }),
    );
    await updateBacklog(updated.flat());
    for (const { pull } of updated.flat()) records.set(pullKey(pull), pull);
  }
  return [...records.values()];
}
