import type { Instant, PullRef, PullStats } from '@/lib/core/types/conversation';
import type { Problem, Result } from '@/lib/core/types/problem';
import { isWithin, MINUTE } from '@/lib/core/utils/time';
import { readAccounts } from './accounts/store';
import { activeAccounts } from './descriptions';
import { pullSubject, toProblem } from './failure';
import { noAccountProblem, readUnlessPaused } from './sync/read-for-page';

/** Checks finish without any other sign, so a result is soon read again. */
const MAX_AGE_MS = 2 * MINUTE;
/** More pull requests than this wait for the radar's share of the rate limit, as a scan does. */
const MAX_UNPACED_PULLS = 20;

interface Call {
  pull: PullRef;
  resolve(result: Result<PullStats>): void;
  /** Why the first account could not read it. */
  problem?: Problem;
}

const recent = new Map<string, { result: Promise<Result<PullStats>>; at: Instant }>();
/** The calls that have been made since the last were sent, by site. */
const queued = new Map<string, Call[]>();

/** A pull request's size and checks as they are now. Calls that are made together share requests where they can. */
export function readPullStats(pull: PullRef): Promise<Result<PullStats>> {
  for (const [key, { at }] of recent) if (!isWithin(MAX_AGE_MS, at, Date.now())) recent.delete(key);
  const key = `${pull.url} ${pull.revision?.mark}`;
  const result = recent.get(key)?.result ?? enqueue(pull);
  if (!recent.has(key)) recent.set(key, { result, at: Date.now() });
  return result.then((outcome) => {
    if (outcome.problem) recent.delete(key);
    return outcome;
  });
}

function enqueue(pull: PullRef): Promise<Result<PullStats>> {
  const { site } = pull.repository;
  if (!queued.has(site)) queueMicrotask(() => sendQueued(site));
  return new Promise((resolve) => queued.set(site, [...(queued.get(site) ?? []), { pull, resolve }]));
}

/** Each account reads what those before it could not. A call is answered as soon as its own result is there. */
async function sendQueued(site: string): Promise<void> {
  const unanswered = new Set(queued.get(site));
  queued.delete(site);
  const pacing = { isForClick: unanswered.size <= MAX_UNPACED_PULLS };
  try {
    for (const account of activeAccounts(site, { accounts: await readAccounts() })) {
      const { problem } = await readUnlessPaused(
        account,
        async (reader) => {
          for await (const batch of reader.readStats([...unanswered].map(({ pull }) => pull)))
            for (const { ref, reading } of batch) record(unanswered, ref, reading);
        },
        pacing,
      );
      for (const call of unanswered) call.problem ??= problem;
      if (!unanswered.size) return;
    }
  } catch (error) {
    // The database could not be read or written.
    for (const call of unanswered)
      call.problem ??= toProblem(error, site, pullSubject(call.pull.repository.name, call.pull.number));
  }
  for (const { pull, resolve, problem } of unanswered) resolve({ problem: problem ?? noAccountProblem(pull) });
}

function record(unanswered: Set<Call>, ref: PullRef, reading: Result<PullStats>): void {
  for (const call of unanswered) {
    if (call.pull !== ref) continue;
    call.problem ??= reading.problem;
    if (reading.problem) continue;
    call.resolve(reading);
    unanswered.delete(call);
  }
}
