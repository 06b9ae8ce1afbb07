import type { Account } from '@/lib/core/types/account';
import type { Instant } from '@/lib/core/types/conversation';
import type { Problem } from '@/lib/core/types/problem';
import { distinctBy } from '@/lib/core/utils/distinct';
import { MINUTE } from '@/lib/core/utils/time';
import type { JudgedPull, Snapshot } from '@/lib/features/radar/types';
import { unconfirmedUsers } from '@/lib/integrations/forges/accounts/identities';
import { coverageOf, hasScope } from '@/lib/integrations/forges/sync/scope';
import { isFollowed } from './scope';

/**
 * How far the report can be trusted. `needs-scope`: nothing is chosen to scan. `unscanned`: no recent scan covers the
 * current accounts and scope. `failing`: the last scan had problems. `reading`: the scan was complete, but some verdicts
 * are provisional. Only with `complete` may a view say that nothing is waiting.
 */
export type Health =
  | { state: 'needs-account' | 'needs-scope' | 'unscanned' | 'reading' | 'complete' }
  | { state: 'failing'; problems: Problem[] };

/** If the last scan is more than this many scan intervals old, scans were missed, as while the computer sleeps. */
const MAX_SCAN_AGE_INTERVALS = 3;

/** The accounts that scans skip, which the report has to name. */
export function skippedAccounts({ accounts, settings }: Snapshot): Account[] {
  return accounts.filter((account) => account.paused || !hasScope(account, settings));
}

/**
 * A problem for each host whose accounts belong to several users whom nobody has confirmed to be one person. This happens
 * only to accounts that were connected before the radar asked for that confirmation.
 */
export function unconfirmedUserProblems(accounts: Account[]): Problem[] {
  return distinctBy(accounts, ({ host }) => host).flatMap(({ host, site }): Problem[] => {
    const detail = unconfirmedUsers(host, accounts)
      .map(({ handle }) => handle)
      .join(' and ');
    return detail ? [{ cause: 'users-unconfirmed', site, subject: { kind: 'account', name: host }, detail }] : [];
  });
}

export function healthOf(snapshot: Snapshot, now: Instant): Health {
  const { accounts, settings, scan } = snapshot;
  if (!accounts.length) return { state: 'needs-account' };
  if (!accounts.some((account) => hasScope(account, settings))) return { state: 'needs-scope' };
  const finished = scan?.finished;
  if (finished?.covered !== coverageOf(snapshot)) return { state: 'unscanned' };
  const problems = [...finished.problems, ...unconfirmedUserProblems(accounts)];
  if (problems.length) return { state: 'failing', problems };
  // A scan that seems to lie far in the future counts as too old as well, since the clock has then been set back.
  const isTooOld =
    Math.abs(now - (finished.waitedUntil ?? finished.at)) > MAX_SCAN_AGE_INTERVALS * settings.scanMinutes * MINUTE;
  // A pause can last minutes, and the last scan's result does not cover what has changed since.
  const isBehind = snapshot.scanning && scan?.waitingUntil && scan.progress?.changed;
  if (isTooOld || isBehind || wasInterrupted(snapshot)) return { state: 'unscanned' };
  return { state: hasProvisionalVerdicts(snapshot) ? 'reading' : 'complete' };
}

/** Whether the encoder has yet to read some of what the report rests on. */
export function hasProvisionalVerdicts(snapshot: Snapshot): boolean {
  return snapshot.pulls.some((pull) => pull.provisional && isFollowed(pull, snapshot));
}

/** What kept the last scan from bringing a stored pull request up to date. */
export function findPullProblem(pull: JudgedPull, { scan }: Snapshot): Problem | undefined {
  const finished = scan?.finished;
  if (!finished || finished.at <= pull.readAt || (pull.tracked && !finished.stale.includes(pull.url))) return undefined;
  const { site, name } = pull.repository;
  const onSite = finished.problems.filter((problem) => problem.site === site);
  // The most specific problem wins: one with this pull request or its repository, then one with an account, then any.
  return (
    onSite.find(({ subject }) => subject.name === `${name}#${pull.number}` || subject.name === name) ??
    onSite.find(({ subject }) => subject.kind === 'account') ??
    (pull.tracked ? onSite[0] : undefined)
  );
}

/**
 * Whether the report is incomplete only because the radar is still reading: either the encoder is at work, or the scan
 * has used up its share of a rate limit (the cause `paced`).
 */
export function isCatchingUp(health: Health): boolean {
  return health.state === 'failing'
    ? health.problems.every(({ cause }) => cause === 'paced')
    : health.state === 'reading';
}

/** Whether the worker was stopped in the middle of a scan, and no scan has finished since. */
export function wasInterrupted({ scan, scanning }: Snapshot): boolean {
  return Boolean(scan?.unfinished && (!scanning || scan.unfinished.resumed));
}

export function isSetUp({ state }: Health): boolean {
  return state !== 'needs-account' && state !== 'needs-scope';
}
