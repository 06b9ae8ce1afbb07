import type { Instant } from '../model/conversation';
import type { Problem } from '../model/problem';
import type { Snapshot } from '../model/records';

/** How far the report can be trusted. Only `complete` may say that nothing is waiting. */
export type Health =
  { state: 'needs-account' | 'needs-scope' | 'unscanned' | 'complete' } | { state: 'failing'; problems: Problem[] };

/** A scan that is this many intervals old was missed, as happens while the computer sleeps. */
const MISSED_AFTER = 3;

/** Everything that decides what a scan finds. A scan says nothing about any other accounts or scope. */
export function coverageOf({ settings, accounts }: Pick<Snapshot, 'settings' | 'accounts'>): string {
  const { scope, repositories, doneWithout, windowDays, people } = settings;
  return JSON.stringify([
    accounts.map(({ id, connectedAt }) => [id, connectedAt]),
    scope === 'involved' ? doneWithout : repositories?.map(({ id }) => id),
    scope,
    windowDays,
    people,
  ]);
}

export function healthOf(snapshot: Snapshot, now: Instant): Health {
  const { accounts, settings, scan } = snapshot;
  if (!accounts.length) return { state: 'needs-account' };
  if (settings.scope === 'repositories' && !settings.repositories?.length) return { state: 'needs-scope' };
  const finished = scan?.finished;
  if (finished?.covered !== coverageOf(snapshot)) return { state: 'unscanned' };
  if (finished.problems.length) return { state: 'failing', problems: finished.problems };
  return { state: now - finished.at > MISSED_AFTER * settings.scanMinutes * 60_000 ? 'unscanned' : 'complete' };
}

export function isSetUp({ state }: Health): boolean {
  return state !== 'needs-account' && state !== 'needs-scope';
}
