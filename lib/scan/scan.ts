import type { ScanRecord } from '../model/records';
import { coverageOf, healthOf, isSetUp } from '../report/health';
import { hasScope } from '../report/scope';
import { saveScan, updateCache } from '../store/cache';
import { readSnapshot } from '../store/snapshot';
import { rejudge } from './judging';
import { leftovers, rateLimitOn } from './plan';
import { type Run, scanSite } from './scan-site';
import type { MayReach } from './site-listing';

export interface ScanOptions {
  /** Read every conversation, also those that show no sign of change. */
  everything?: boolean;
  mayReach: MayReach;
  /** Called after each write. */
  onChange?: () => Promise<void>;
}

/** One read-only pass over every site. Each batch is stored as it arrives, so a stopped worker loses little. */
export async function scan({ everything = false, mayReach, onChange }: ScanOptions): Promise<void> {
  const at = Date.now();
  await updateCache([], leftovers(await readSnapshot(), at));
  const snapshot = await readSnapshot();
  await rejudge(snapshot);
  if (!isSetUp(healthOf(snapshot, at))) return;

  const record: ScanRecord = { finished: null, lastCompleteAt: null, ...snapshot.scan, startedAt: at, progress: null };
  const save = async (change: Partial<ScanRecord>): Promise<void> => {
    await saveScan({ ...record, ...change });
    await onChange?.();
  };
  await save({});

  let progress = { read: 0, of: 0 };
  const advance: Run['advance'] = (read, of) => {
    progress = { read: progress.read + read, of: progress.of + of };
    return save({ progress });
  };
  // Side by side, so that a server that hangs holds up no other.
  const sites = new Set(
    snapshot.accounts.flatMap((account) => (hasScope(account, snapshot.settings) ? account.site : [])),
  );
  const results = await Promise.all(
    [...sites].map((site) => {
      const limit = rateLimitOn(site, snapshot, at);
      return limit
        ? { problems: [limit], current: [] }
        : scanSite(site, snapshot, { at, everything, mayReach, advance });
    }),
  );

  const problems = results.flatMap((result) => result.problems);
  const current = new Set(results.flatMap((result) => result.current));
  const stale = (await readSnapshot()).pulls.flatMap(({ url, tracked }) => (tracked && !current.has(url) ? url : []));
  const finished = { at, covered: coverageOf(snapshot), problems, stale };
  await save({ finished, lastCompleteAt: problems.length ? record.lastCompleteAt : at });
}
