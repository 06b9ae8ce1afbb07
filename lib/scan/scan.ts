import { toProblem } from '../forges/failure';
import { openReader } from '../forges/readers';
import type { Account } from '../model/account';
import type { Instant } from '../model/conversation';
import type { Problem } from '../model/problem';
import type { Reader } from '../model/reader';
import type { ScanRecord, Snapshot } from '../model/records';
import { coverageOf, healthOf, isSetUp } from '../report/health';
import { isDoneWithout, windowStart } from '../report/scope';
import { confirmIdentity, readCredential } from '../store/accounts';
import { saveScan, updateCache } from '../store/cache';
import { followRename } from '../store/repositories';
import { readSnapshot } from '../store/snapshot';
import { judgePull, rejudge } from './judging';
import { leftovers, planReads, rateLimitOn } from './plan';

const CONFIRM_IDENTITY_AFTER = 24 * 60 * 60_000;

export interface ScanOptions {
  /** Read every conversation, also those that show no sign of change. */
  everything?: boolean;
  /** Called after each write. */
  onChange?: () => Promise<void>;
}

interface Run {
  at: Instant;
  everything: boolean;
  problems: Problem[];
  progress(read: number, of: number): Promise<void>;
}

/** One read-only pass over every account. Each batch is stored as it arrives, so a stopped worker loses little. */
export async function scan({ everything = false, onChange }: ScanOptions = {}): Promise<void> {
  const at = Date.now();
  await updateCache([], leftovers(await readSnapshot(), at));
  const snapshot = await readSnapshot();
  await rejudge(snapshot);
  if (!isSetUp(healthOf(snapshot, at))) return;

  const covered = coverageOf(snapshot);
  const record: ScanRecord = { finished: null, lastCompleteAt: null, ...snapshot.scan, startedAt: at, progress: null };
  const save = async (change: Partial<ScanRecord>): Promise<void> => {
    await saveScan({ ...record, ...change });
    await onChange?.();
  };
  await save({});

  const run: Run = { at, everything, problems: [], progress: (read, of) => save({ progress: { read, of } }) };
  for (const account of snapshot.accounts) {
    const limit = rateLimitOn(account.host, snapshot, at);
    if (limit) run.problems.push(limit);
    else await scanAccount(account, snapshot, run).catch((error) => run.problems.push(toProblem(error, account.host)));
  }
  const { problems } = run;
  await save({ finished: { at, covered, problems }, lastCompleteAt: problems.length ? record.lastCompleteAt : at });
}

async function scanAccount(account: Account, { settings }: Snapshot, run: Run): Promise<void> {
  const { host } = account;
  const reader = openReader(await readCredential(account));
  await keepIdentityCurrent(account, reader, run.at);

  const saved = (settings.repositories ?? []).filter((repository) => repository.host === host);
  const listing = await reader.listOpen(
    settings.scope === 'involved' ? 'involved' : saved,
    windowStart(settings, run.at),
  );
  listing.problems = listing.problems.filter((problem) => !isDoneWithout(problem, settings));
  run.problems.push(...listing.problems);
  for (const repository of listing.repositories) {
    if (!saved.some(({ id, url }) => id === repository.id && url === repository.url)) await followRename(repository);
  }

  const current = await readSnapshot();
  const stored = current.pulls.filter(({ repository }) => repository.host === host);
  const { read, forget } = planReads(listing, stored, { now: run.at, everything: run.everything });
  await updateCache([], forget);

  const listed = new Set(listing.pulls.map(({ id }) => id));
  let done = 0;
  let readAt = Date.now();
  await run.progress(done, read.length);
  for await (const batch of reader.read(read)) {
    // A pull request that is neither listed nor found was deleted.
    const isGone = ({ ref, reading }: (typeof batch)[number]): boolean =>
      reading.value === null || (reading.problem?.cause === 'not-found' && !listed.has(ref.id));
    await updateCache(
      batch.flatMap(({ reading }) => (reading.value ? judgePull(reading.value, current, readAt, true) : [])),
      batch.filter(isGone).map(({ ref }) => ref),
    );
    run.problems.push(...batch.flatMap((each) => (isGone(each) ? [] : (each.reading.problem ?? []))));
    done += batch.length;
    await run.progress(done, read.length);
    readAt = Date.now();
  }
}

/** Mentions go by handle, and a user can change theirs. */
async function keepIdentityCurrent(account: Account, reader: Reader, now: Instant): Promise<void> {
  if (Math.abs(now - account.checkedAt) < CONFIRM_IDENTITY_AFTER) return;
  await confirmIdentity(account, await reader.identify(), now);
  await rejudge(await readSnapshot());
}
