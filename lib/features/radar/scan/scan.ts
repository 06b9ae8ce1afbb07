import { pullKey } from '@/lib/core/utils/keys';
import { healthOf, isSetUp, unconfirmedUserProblems } from '@/lib/features/radar/report/health';
import { evictFromCache } from '@/lib/features/radar/store/cache';
import { saveScan } from '@/lib/features/radar/store/scan';
import { readSnapshot } from '@/lib/features/radar/store/snapshot';
import type { Snapshot } from '@/lib/features/radar/types';
import { accountProblem } from '@/lib/integrations/forges/accounts/read-with-account';
import { type MayReach, type SyncCycle, startCycle } from '@/lib/integrations/forges/sync/cycle';
import { coverageOf, hasScope } from '@/lib/integrations/forges/sync/scope';
import type { ScanRecord } from '@/lib/integrations/forges/sync/types';
import { applyHabits, rejudge } from './judging';
import { evictablePulls } from './plan';
import { type ScanContext, type SiteResult, scanSite } from './scan-site';

interface ScanOptions {
  /** Read every conversation, also those that show no sign of change. */
  everything?: boolean;
  /** The scan leaves its listings here, so that the jobs that run after it need not fetch them again. */
  cycle?: SyncCycle;
  /** Tells whether the browser has granted access to a site. */
  mayReach: MayReach;
  /** Called each time the scan's progress or result has been saved. */
  onChange?: () => void;
}

/** One read-only pass over every site. If the last scan was interrupted, this one resumes it. */
export async function scan({
  everything = false,
  cycle = startCycle(),
  mayReach,
  onChange,
}: ScanOptions): Promise<void> {
  const now = Date.now();
  const snapshot = await readSnapshot();
  if (!isSetUp(healthOf(snapshot, now))) return maintainCache(snapshot, now);

  const leftUnfinished = snapshot.scan?.unfinished;
  // A user who asks for everything wants it as it is now, so nothing of an interrupted scan is reused.
  const toResume = everything ? null : leftUnfinished;
  const unfinished = {
    since: toResume?.since ?? now,
    everything: everything || Boolean(toResume?.everything),
    resumed: Boolean(leftUnfinished),
  };
  const record: ScanRecord = {
    finished: null,
    lastCompleteAt: null,
    ...snapshot.scan,
    startedAt: now,
    progress: null,
    waitingUntil: undefined,
    unfinished,
  };
  const save = async (change: Partial<ScanRecord>): Promise<void> => {
    await saveScan(Object.assign(record, change));
    onChange?.();
  };
  await save({});

  const results = await scanSites(snapshot, {
    now,
    scanMinutes: snapshot.settings.scanMinutes,
    everything: unfinished.everything,
    resumedFrom: toResume?.since ?? null,
    cycle,
    mayReach,
    onWait(waitingUntil) {
      if (waitingUntil !== record.waitingUntil) void save({ waitingUntil });
    },
    saveClockOffset: (site, offset) => save({ clockOffsets: { ...record.clockOffsets, [site]: offset } }),
    addProgress(read, of, changed) {
      const last = { read: 0, of: 0, changed: 0, ...record.progress };
      return save({ progress: { read: last.read + read, of: last.of + of, changed: last.changed + changed } });
    },
  });

  const problems = results.flatMap((result) => result.problems);
  const afterReading = await readSnapshot();
  await applyHabits(afterReading);
  const stale = staleUrls(afterReading, results);
  await save({
    progress: null,
    unfinished: null,
    finished: {
      at: now,
      waitedUntil: record.waitingUntil,
      covered: coverageOf(snapshot),
      problems,
      stale,
      owners: results.flatMap(({ owners }) => owners),
      quiet: Object.fromEntries(results.flatMap(({ quiet }) => (quiet ? [quiet] : []))),
      slow: results.flatMap(({ slow }) => slow ?? []),
    },
    lastCompleteAt: problems.length || unconfirmedUserProblems(snapshot.accounts).length ? record.lastCompleteAt : now,
  });
}

/** Deletes the pull requests that are no longer needed, and updates outdated verdicts. Neither needs the network. */
async function maintainCache(snapshot: Snapshot, now: number): Promise<void> {
  const evictable = evictablePulls(snapshot, now);
  await evictFromCache(evictable);
  await rejudge({ ...snapshot, pulls: snapshot.pulls.filter((pull) => !evictable.includes(pull)) });
}

/**
 * Sites are scanned side by side, so that a server that hangs holds up no other. Whatever goes wrong becomes a problem
 * to show.
 */
function scanSites(snapshot: Snapshot, context: ScanContext): Promise<SiteResult[]> {
  const sites = new Set(
    snapshot.accounts.flatMap((account) => (hasScope(account, snapshot.settings) ? account.site : [])),
  );
  const maintained = maintainCache(snapshot, context.now);
  return Promise.all(
    [...sites].map((site) =>
      maintained
        .then(() => scanSite(site, snapshot, context))
        .catch((error: unknown) => ({
          problems: [accountProblem(error, { site, organisation: null })],
          current: [],
          owners: [],
        })),
    ),
  );
}

/** The URLs of the tracked pull requests that the scan could not bring up to date. */
function staleUrls({ pulls }: Snapshot, results: SiteResult[]): string[] {
  const current = new Set(results.flatMap((result) => result.current.map(pullKey)));
  return pulls.flatMap((pull) => (pull.tracked && !current.has(pullKey(pull)) ? pull.url : []));
}
