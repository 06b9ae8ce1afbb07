import type { Instant } from '@/lib/core/types/conversation';
import type { FeedbackRequest } from '@/lib/features/radar/engine/types';
import { hiddenBy } from '@/lib/features/radar/triage/triage';
import type { CountStatus, JudgedPull, LedgerEntry, Snapshot } from '@/lib/features/radar/types';
import { olderStatusLookup } from './older';
import { isFollowed, windowPositionOf } from './scope';

/** One pull request with the items that a list includes. Priority and waiting time come from those items alone. */
export interface Entry {
  pull: JudgedPull;
  /** Blocking items first, then oldest first. */
  items: FeedbackRequest[];
  blocking: boolean;
  waitingSince: Instant;
  /** The last scan could not read the pull request, so the items are from an earlier one. */
  stale: boolean;
  /** The pull request was opened before the window, which is the last `settings.windowDays` days. */
  older: boolean;
}

export interface RadarReport {
  /** Requests on pull requests in the window. */
  awaiting: Entry[];
  /** The requests on older pull requests that reach the badge and alerts (see older.ts). The New view omits them. */
  older: Entry[];
  /** The requests in `older` that the digest must still carry, because they qualified for it while in the window. */
  stillDue: Entry[];
  /** Comments that may or may not await the user, in the window or past it. */
  notSure: Entry[];
  /** The other requests on older pull requests, which are shown only in the collapsed "Older" list. */
  olderFolded: Entry[];
  /** Requests to the user's teams. */
  viaTeam: Entry[];
  /** Pull requests on which the user's review is requested, and no comment asks for anything. */
  reviewRequested: JudgedPull[];
  /** Items that a triage decision hides. They are in no other list. */
  hidden: Entry[];
  muted: JudgedPull[];
}

export function buildReport(snapshot: Snapshot, now: Instant): RadarReport {
  const { settings, scan } = snapshot;
  const stale = new Set(scan?.finished?.stale);
  const decisionFor = hiddenBy(snapshot.triage, now);
  const followed = snapshot.pulls.filter((pull) => isFollowed(pull, snapshot));
  const pullsOfAge = (age: ReturnType<typeof windowPositionOf>): JudgedPull[] =>
    followed.filter((pull) => scan && windowPositionOf(pull, settings, scan) === age);
  const older = new Set(pullsOfAge('older'));
  const statusOf = olderStatusLookup(snapshot);
  const buildEntries = (
    pulls: JudgedPull[],
    itemsIn: (pull: JudgedPull) => FeedbackRequest[],
    wantsHidden = false,
  ): Entry[] =>
    pulls
      .flatMap((pull) =>
        toEntry(
          { pull, stale: stale.has(pull.url), older: older.has(pull) },
          itemsIn(pull).filter((item) => Boolean(decisionFor(pull, item)) === wantsHidden),
        ),
      )
      .sort(byPriority);
  const olderEntries = (matches: (status: CountStatus | undefined) => boolean): Entry[] =>
    buildEntries([...older], (pull) => awaitingIn(pull).filter((item) => matches(statusOf(pull, item))));
  return {
    awaiting: buildEntries(pullsOfAge('in-window'), awaitingIn),
    notSure: buildEntries(followed, notSureIn),
    older: olderEntries((status) => status !== undefined),
    stillDue: olderEntries((status) => status === 'due'),
    olderFolded: olderEntries((status) => status === undefined),
    viaTeam: buildEntries(followed, (pull) => awaitingIn(pull, { viaTeam: true })),
    reviewRequested: followed
      .filter(
        ({ verdict }) => verdict.reviewRequested && verdict.requests.every(({ closure, doubt }) => closure || doubt),
      )
      .filter((pull) => !decisionFor(pull))
      .sort((a, b) => a.createdAt - b.createdAt),
    hidden: buildEntries(followed, ({ verdict }) => verdict.requests.filter(({ closure }) => !closure), true),
    muted: followed.filter((pull) => decisionFor(pull)),
  };
}

/** All that the badge counts, in the order of the report's groups. */
export function allAwaiting({ awaiting, older }: RadarReport): Entry[] {
  return [...awaiting, ...older].sort(byPriority);
}

/** The requests that are open and that the engine is sure of: those to the user or, with `viaTeam`, to their teams. */
export function awaitingIn(pull: Pick<JudgedPull, 'verdict'>, { viaTeam = false } = {}): FeedbackRequest[] {
  return pull.verdict.requests.filter(({ closure, doubt, team }) => !closure && !doubt && (team !== null) === viaTeam);
}

/** The comments that may await the user. */
function notSureIn(pull: JudgedPull): FeedbackRequest[] {
  return pull.verdict.requests.filter(({ closure, doubt }) => !closure && doubt);
}

/** Whether an item has never been reported to the user, or has been reworded since. The ledger records what was. */
export function isNew(item: FeedbackRequest, ledger: ReadonlyMap<string, LedgerEntry>): boolean {
  const reported = ledger.get(item.key);
  return reported?.contentHash !== item.contentHash && reported?.wordingHash !== item.wordingHash;
}

/** The same entries, with only the items that have not been delivered. */
export function onlyNew(entries: Entry[], ledger: ReadonlyMap<string, LedgerEntry>): Entry[] {
  return entries
    .flatMap((entry) =>
      toEntry(
        entry,
        entry.items.filter((item) => isNew(item, ledger)),
      ),
    )
    .sort(byPriority);
}

/** Returns one entry, or none if there are no items, for use with `flatMap`. */
function toEntry({ pull, stale, older }: Pick<Entry, 'pull' | 'stale' | 'older'>, items: FeedbackRequest[]): Entry[] {
  if (!items.length) return [];
  const blocking = items.some((item) => item.blocking);
  const waitingSince = Math.min(...items.map(({ askedAt }) => askedAt));
  const ordered = items.toSorted((a, b) => Number(!a.blocking) - Number(!b.blocking) || a.askedAt - b.askedAt);
  return [{ pull, items: ordered, blocking, waitingSince, stale, older }];
}

function byPriority(a: Entry, b: Entry): number {
  return (
    Number(b.blocking) - Number(a.blocking) ||
    Number(a.older) - Number(b.older) ||
    a.waitingSince - b.waitingSince ||
    a.pull.createdAt - b.pull.createdAt ||
    Number(a.pull.url > b.pull.url) - Number(a.pull.url < b.pull.url)
  );
}
