import { formatList, plural } from '@/lib/core/text/grammar';
import { TITLE } from '@/lib/core/text/strings';
import { formatAgo, formatDay } from '@/lib/core/text/times';
import type { OrganisationAccess } from '@/lib/core/types/account';
import type { Instant } from '@/lib/core/types/conversation';
import type { Blocking, Direction, Doubt, Expected, FeedbackRequest } from '@/lib/features/radar/engine/types';
import type { Snapshot } from '@/lib/features/radar/types';
import { siteName } from '@/lib/integrations/forges/common/urls';
import { accountName } from '@/lib/integrations/forges/descriptions';
import { skippedAccounts } from './health';
import type { Entry, RadarReport } from './report';

/** A report holds all that awaits the user, or only what is new. */
type ReportKind = 'awaiting' | 'new';

const EMPTY: Record<ReportKind, string> = {
  awaiting: 'No human PR feedback awaiting your response.',
  new: 'No new human PR feedback awaiting your response.',
};

/** The text for an empty list. It claims that nothing awaits the user only if scans skip no account or repository. */
export function emptyLine(kind: ReportKind, snapshot: Snapshot): string {
  return skippedAccountLines(snapshot).length ? 'Nothing found in the accounts that were scanned.' : EMPTY[kind];
}

export function pausedLine(name: string): string {
  return `${name} is paused.`;
}

/** A sentence for each account, and any imported repositories, that scans skip. */
export function skippedAccountLines(snapshot: Snapshot): string[] {
  const lines = skippedAccounts(snapshot).map((account) =>
    account.paused ? pausedLine(accountName(account)) : `${siteName(account.site)} has nothing chosen to scan.`,
  );
  const unconnected = snapshot.settings.restored?.accounts ?? [];
  lines.push(
    ...unconnected.map(
      (account) =>
        `${account.handle} on ${accountName(account)} has not been connected since the restore: see the settings.`,
    ),
  );
  const pending = snapshot.settings.pendingRepositories.length;
  if (pending)
    lines.push(
      `${plural(pending, 'imported repository is', 'imported repositories are')} not scanned yet: see the settings.`,
    );
  return [...new Set(lines)];
}

/** "3 pull requests with feedback awaiting your response, plus 1 older". Older pull requests are counted separately. */
export function countLine(entries: Entry[], kind: ReportKind): string {
  const older = entries.filter((entry) => entry.older).length;
  const inWindow = entries.length - older;
  const what = `with ${kind === 'new' ? 'new ' : ''}feedback awaiting your response`;
  if (older && !inWindow) return `${plural(older, 'older pull request')} ${what}`;
  return `${plural(inWindow, 'pull request')} ${what}${older ? `, plus ${older} older` : ''}`;
}

/** The text for an empty New list while a request on an older pull request still awaits the user. */
export function nothingNewInWindow({ settings }: Snapshot): string {
  return `Nothing new on pull requests from the last ${settings.windowDays} days.`;
}

/** A sentence for each site whose rate limit does not allow the usual pace. */
export function throttledSiteLines({ scan }: Snapshot, now: Instant): string[] {
  return (scan?.finished?.slow ?? []).map(
    ({ site, readSince }) =>
      `${siteName(site)} is read more slowly, to stay within its rate limit. Some quiet pull requests were last read ${formatAgo(readSince, now)}.`,
  );
}

/** A fine-grained token can be limited to some repositories, and only the user knows how many there should be. */
export function tokenReachLines(owners: OrganisationAccess[] = []): string[] {
  const seen = owners.flatMap(({ name, privateRepositories: count }) =>
    count ? `${plural(count, 'private repository', 'private repositories')} of ${name}` : [],
  );
  const who = seen.length > 1 ? 'Your tokens see' : 'Your token sees';
  return seen.length ? [`${who} ${formatList(seen)}. Others are not scanned.`] : [];
}

/** The sentence under an empty report that counts what the other views hold, or no sentence if they are empty. */
export function uncountedLines(report: RadarReport): string[] {
  const { olderUncounted, notSure, viaTeam, toReview, promised, waiting } = report;
  const countItems = (entries: Entry[]): number => entries.flatMap(({ items }) => items).length;
  const counts = [
    [countItems(olderUncounted), 'older request', 'older requests'],
    [countItems(notSure), 'comment that the radar is not sure about', 'comments that the radar is not sure about'],
    [countItems(viaTeam), 'request to a team of yours', 'requests to your teams'],
    [toReview.length, 'review request', 'review requests'],
    [promised.length, 'promise of yours', 'promises of yours'],
    [waiting.length, 'request that you made', 'requests that you made'],
  ] as const;
  const parts = counts.flatMap(([count, one, many]) => (count ? plural(count, one, many) : []));
  return parts.length ? [`Not counted: ${formatList(parts)}.`] : [];
}

/** The toolbar button's tooltip. */
export const BADGE = {
  title: (state: string) => `${TITLE}: ${state}`,
  notSetUp: 'not set up yet',
  unscanned: 'waiting for a scan',
  sending: 'sending your reply',
  reading: (awaiting: Entry[]) =>
    `still reading.${awaiting.length ? ` At least ${countLine(awaiting, 'awaiting')}.` : ''}`,
  incomplete: (awaiting: Entry[]) =>
    `the last scan was incomplete.${awaiting.length ? ` At least ${countLine(awaiting, 'awaiting')}.` : ''}`,
};

export const WAITING_HEADINGS = { answered: 'Answered', unanswered: 'No answer yet' };

/** Groups the entries under the report's headings, with the blocking ones first. Empty groups are left out. */
export function groupsOf(entries: Entry[]): { heading: string; blocking: boolean; entries: Entry[] }[] {
  return [
    { heading: 'High priority - you are blocking someone', blocking: true, older: false },
    { heading: 'Older pull requests - you are blocking someone', blocking: true, older: true },
    { heading: 'Response needed', blocking: false, older: false },
    { heading: 'Older pull requests', blocking: false, older: true },
  ]
    .map(({ heading, blocking, older }) => ({
      heading,
      blocking,
      entries: entries.filter((entry) => entry.blocking === blocking && entry.older === older),
    }))
    .filter((group) => group.entries.length > 0);
}

const ASKS: Record<Expected, string> = {
  answer: 'asks for your answer',
  change: 'asks for a change',
  decision: 'asks for your decision',
  review: 'is ready for your review',
  acknowledgement: 'asks you to acknowledge',
};

const ASKS_TEAM: Record<Expected, string> = {
  answer: 'an answer',
  change: 'a change',
  decision: 'a decision',
  review: 'a review',
  acknowledgement: 'an acknowledgement',
};

const BY_DIRECTION: Record<Direction, (asks: string) => string> = {
  'own-pull-request': (asks) => `${asks} on your pull request`,
  mention: (asks) => `mentions you and ${asks}`,
  named: (asks) => `names you and ${asks}`,
  reply: (asks) => `replies to your comment and ${asks}`,
  'requested-reviewer': (asks) => `${asks}, and you are a requested reviewer`,
  'follow-up': (asks) => `follows up on your last response and ${asks}`,
};

export function whatIsAsked({ asker, expected }: FeedbackRequest): string {
  return `${asker} ${ASKS[expected]}`;
}

export const MAY_BE_BLOCKING = 'The merge policy could not be read, so this may be blocking.';

/** An excerpt may cut a long sentence short, so a sentence is looked for by this much of its start. */
const MAX_COMPARED_CHARS = 60;

export function describeBlocking(blocking: Blocking, { asker, words }: FeedbackRequest): string {
  if (blocking.proof === 'said') {
    const isAsker = blocking.by === asker;
    // This sentence is shown beside the excerpt, so words that the excerpt holds are not quoted again.
    if (isAsker && words.includes(blocking.words.slice(0, MAX_COMPARED_CHARS)))
      return 'their comment says that they are held up.';
    return `${isAsker ? 'they are' : `${blocking.by} is`} held up: “${blocking.words}”`;
  }
  if (blocking.proof === 'changes-requested') {
    return `your changes-requested review ${blocking.amongOthers ? 'is one of the blockers of' : 'blocks'} the merge.`;
  }
  return `policy requires your approval${blocking.amongOthers ? ', which is one of the blockers of the merge' : ' before the merge'}.`;
}

/** The "Why respond" sentence: who asks, for what, why the request is the user's, what it blocks, and since when. */
export function whyRespond(item: FeedbackRequest, now: Instant): string {
  return `${describeRequest(item)} Waiting since ${formatDay(item.askedAt, now)}.`;
}

/** "Why respond" without the date, for a row that shows the wait beside it. */
export function describeRequest(item: FeedbackRequest): string {
  const request = `${item.asker} ${item.team ? `asks ${item.team} for ${ASKS_TEAM[item.expected]}` : BY_DIRECTION[item.direction](ASKS[item.expected])}`;
  const unprovenNote = item.rulesUnread ? `. ${MAY_BE_BLOCKING}` : '.';
  const ending = item.blocking ? `; ${describeBlocking(item.blocking, item)}` : unprovenNote;
  return request + ending;
}

const SETTLE_AUTOMATION = 'Say which it is in the settings.';

const DOUBTS: Record<Doubt, (asker: string) => string> = {
  asks: (asker) => `${asker} may be asking for something, or only remarking.`,
  aimed: (asker) => `${asker} asks for something, but perhaps of somebody else.`,
  covered: (asker) => `${asker} may only be summing up their threads.`,
  ends: (asker) => `${asker} asked for something, and a later comment may have settled it.`,
  language: (asker) => `The radar cannot read enough of this exchange to tell whether ${asker} awaits you.`,
  'automation-name': (asker) => `${asker} is named like a bot, but may be a person. ${SETTLE_AUTOMATION}`,
  'automation-template': (asker) => `${asker} repeats this text like a bot, but may be a person. ${SETTLE_AUTOMATION}`,
};

export function whyNotSure({ asker, bySecondOpinion }: FeedbackRequest, doubt: Doubt): string {
  return bySecondOpinion ? `${asker} probably does not await you.` : DOUBTS[doubt](asker);
}
