import type { Instant } from '@/lib/core/types/conversation';
import type { FeedbackRequest } from '@/lib/features/radar/engine/types';
import { replyStatusLookup, takesItemAway } from '@/lib/features/radar/replies/status';
import { marksIn, type TriagedRequest } from '@/lib/features/radar/triage/marks';
import { hiddenBy } from '@/lib/features/radar/triage/triage';
import type { JudgedPull, LedgerEntry, Snapshot } from '@/lib/features/radar/types';
import { windowStart } from '@/lib/integrations/forges/sync/scope';
import { type Item, isAnswered, promiseItems, reviewItems, sentRequestItems, waitingSinceOf } from './items';
import { olderStatusLookup } from './older';
import { isFollowed, type WindowPosition, windowPositionOf } from './scope';

/** One pull request with the items that a list includes. Priority and waiting time come from those items alone. */
export interface Entry {
  pull: JudgedPull;
  /** Blocking items first, then oldest first. */
  items: TriagedRequest[];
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
  /** The other requests on older pull requests, which are shown only under the filter "Older". */
  olderUncounted: Entry[];
  /** Requests to the user's teams. */
  viaTeam: Entry[];
  /** Requests for a review by the user or their teams. Those that the merge depends on come first. */
  toReview: Item[];
  promised: Item[];
  /** What the user asked of others: unseen answers first, then what nobody has answered. */
  waiting: Item[];
  /** Requests that a triage decision hides. They are in no other list. */
  hidden: Entry[];
  /** The items of the other kinds that a triage decision hides. */
  otherHidden: Item[];
  muted: JudgedPull[];
}

type RequestList = 'awaiting' | 'older' | 'stillDue' | 'notSure' | 'olderUncounted' | 'viaTeam' | 'hidden';

export function buildReport(snapshot: Snapshot, now: Instant): RadarReport {
  const { settings, scan } = snapshot;
  const stale = new Set(scan?.finished?.stale);
  const decisionFor = hiddenBy(snapshot.triage, now);
  const { requestsOn, isAnswerSeen } = marksIn(snapshot.triage);
  const statusOf = olderStatusLookup(snapshot);
  const followed = snapshot.pulls.filter((pull) => isFollowed(pull, snapshot));
  const replyStatusOf = replyStatusLookup(snapshot);
  const isReplied = (pull: JudgedPull, key: string): boolean => takesItemAway(replyStatusOf(pull, key));

  function listsFor(pull: JudgedPull, request: TriagedRequest, position: WindowPosition | null): RequestList[] {
    if (isReplied(pull, request.key)) return [];
    if (decisionFor(pull, request)) return ['hidden'];
    if (request.doubt) return ['notSure'];
    if (request.team !== null) return ['viaTeam'];
    if (position !== 'older') return position === 'in-window' ? ['awaiting'] : [];
    const status = statusOf(pull, request);
    return status === 'due' ? ['older', 'stillDue'] : status || request.isConfirmed ? ['older'] : ['olderUncounted'];
  }
  const lists: Record<RequestList, Entry[]> = {
    awaiting: [],
    older: [],
    stillDue: [],
    notSure: [],
    olderUncounted: [],
    viaTeam: [],
    hidden: [],
  };
  for (const pull of followed) {
    const position = scan && windowPositionOf(pull, settings, scan);
    const requestsByList = new Map<RequestList, TriagedRequest[]>();
    for (const request of requestsOn(pull))
      for (const list of listsFor(pull, request, position))
        requestsByList.set(list, [...(requestsByList.get(list) ?? []), request]);
    for (const [list, requests] of requestsByList)
      lists[list].push(...toEntry({ pull, stale: stale.has(pull.url), older: position === 'older' }, requests));
  }
  for (const entries of Object.values(lists)) entries.sort(byPriority);

  const reviews = followed.flatMap(reviewItems);
  const promises = followed.flatMap(promiseItems);
  // An answer from before the window was most likely read on the forge, and a first scan would bring up months of them.
  const isOld = (answer?: { at: Instant }): boolean =>
    answer !== undefined && answer.at < (windowStart(settings, now) ?? 0);
  const sent = followed
    .flatMap(sentRequestItems)
    .filter((item) => item.kind !== 'sent-request' || !(isAnswerSeen(item.comment) || isOld(item.comment.answer)));
  const isHidden = (item: Item): boolean => decisionFor(item.pull, item.comment ?? item) !== undefined;
  const shown = (items: Item[]): Item[] =>
    items.filter((item) => !isHidden(item) && !isReplied(item.pull, item.key)).sort(byUrgency);
  return {
    ...lists,
    toReview: shown(reviews),
    promised: shown(promises),
    waiting: shown(sent),
    otherHidden: [...reviews, ...promises, ...sent].filter(isHidden),
    muted: followed.filter((pull) => decisionFor(pull)),
  };
}

/** Required reviews and answers lead, and drafts come last. Otherwise the longest wait is first. */
function byUrgency(a: Item, b: Item): number {
  const rankOf = (item: Item): number => {
    if (item.kind === 'review') return item.pull.draft ? 2 : item.review.required ? 0 : 1;
    return isAnswered(item) ? 0 : 1;
  };
  return rankOf(a) - rankOf(b) || waitingSinceOf(a) - waitingSinceOf(b);
}

/** All that the badge counts, in the order of the report's groups. */
export function allAwaiting({ awaiting, older }: RadarReport): Entry[] {
  return [...awaiting, ...older].sort(byPriority);
}

/** The requests that are open and that the engine is sure of: those to the user or, with `viaTeam`, to their teams. */
export function awaitingIn(pull: Pick<JudgedPull, 'verdict'>, { viaTeam = false } = {}): FeedbackRequest[] {
  return pull.verdict.requests.filter(({ closure, doubt, team }) => !closure && !doubt && (team !== null) === viaTeam);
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
function toEntry({ pull, stale, older }: Pick<Entry, 'pull' | 'stale' | 'older'>, items: TriagedRequest[]): Entry[] {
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
