import { oneLine } from '@/lib/core/security/one-line';
import type { Instant } from '@/lib/core/types/conversation';
import { type Health, healthOf } from '@/lib/features/radar/report/health';
import { buildReport, type Entry, onlyNew } from '@/lib/features/radar/report/report';
import { countLine, groupsOf, skippedAccountLines } from '@/lib/features/radar/report/strings';
import { readLedger } from '@/lib/features/radar/store/ledger';
import type { Snapshot } from '@/lib/features/radar/types';
import type { Message } from '@/lib/integrations/channels/types';
import { describeProblem } from '@/lib/integrations/forges/problem-strings';
import { entryLines, MAX_LABEL_CHARS } from './entry-lines';
import type { DigestSend } from './outbox';
import { quotesComments } from './schedule';
import { DIGEST } from './strings';

/** A digest's message, with the exact items and figures that it reports. */
export type ComposedDigest = { message: Message } & Pick<DigestSend, 'reports' | 'about'>;

const MAX_GAPS_NAMED = 5;

/**
 * Reads the entries that the user has not seen or been sent yet: those on pull requests in the window, and those that
 * qualified for the digest before their pull request became too old for the window.
 */
export async function readUnreported(snapshot: Snapshot, now: Instant): Promise<Entry[]> {
  const { awaiting, stillDue } = buildReport(snapshot, now);
  const due = [...awaiting, ...stillDue];
  return onlyNew(due, await readLedger(due.flatMap(({ items }) => items.map(({ key }) => key))));
}

/** Returns a key for each gap in the last scan. A gap is a problem that kept the scan from reading everything. */
export function gapKeys(health: Health): string[] {
  return health.state === 'failing' ? [...new Set(health.problems.map(({ site, cause }) => `${site} ${cause}`))] : [];
}

/**
 * Says what the last scan could not read. The advice on how to fix a problem is left out, because it can quote the
 * forge's own error text.
 */
function describeGaps(snapshot: Snapshot, now: Instant): string[] {
  const health = healthOf(snapshot, now);
  if (health.state !== 'failing') return [];
  const causes = [
    ...new Set(health.problems.map((problem) => oneLine(describeProblem(problem, now).cause, MAX_LABEL_CHARS))),
  ];
  return [DIGEST.gap(causes.slice(0, MAX_GAPS_NAMED), causes.length - MAX_GAPS_NAMED)];
}

/** Turns the report into a message. Items that do not fit are left off the end, and so stay unreported. */
export function composeDigest(
  entries: Entry[],
  snapshot: Snapshot,
  now: Instant,
  fits = (_message: Message) => true,
): ComposedDigest {
  const gaps = describeGaps(snapshot, now);
  const otherOlder = buildReport(snapshot, now).older.filter(({ pull }) => !entries.some((each) => each.pull === pull));
  const composeWithFirstItems = (count: number, withWords = quotesComments(snapshot.settings)): ComposedDigest => {
    let remaining = count;
    const included = entries.flatMap((entry) => {
      const items = entry.items.slice(0, remaining);
      remaining -= items.length;
      return items.length ? { ...entry, items } : [];
    });
    const pullsLeftOut = entries.filter(({ items }, index) => items.length !== included[index]?.items.length).length;
    const message: Message = {
      title: DIGEST.title(now),
      lead: [{ text: included.length ? countLine(included, 'new') : DIGEST.onlyGap, bold: true }],
      sections: groupsOf(included).map((group) => ({
        heading: `${group.heading} (${group.entries.length})`,
        items: group.entries.map((entry) => entryLines(entry, now, withWords)),
      })),
      notes: [
        ...gaps,
        ...(pullsLeftOut ? [DIGEST.left(pullsLeftOut)] : []),
        ...(otherOlder.length ? [DIGEST.otherOlder(otherOlder.length)] : []),
        ...skippedAccountLines(snapshot),
      ],
    };
    return {
      message,
      reports: included.flatMap(({ items }) =>
        items.map(({ key, sourceUpdatedAt, contentHash, wordingHash }) => ({
          key,
          sourceUpdatedAt,
          contentHash,
          wordingHash,
        })),
      ),
      about: {
        kind: 'digest',
        pulls: included.length,
        highPriority: included.filter(({ blocking }) => blocking).length,
        left: pullsLeftOut,
        gaps: gapKeys(healthOf(snapshot, now)),
      },
    };
  };

  // A binary search for the number of items that fit. The first is always sent, or it would block every later digest.
  let [low, high] = [1, entries.flatMap(({ items }) => items).length];
  for (let count = high; low < high; count = Math.ceil((low + high) / 2)) {
    if (fits(composeWithFirstItems(count).message)) low = count;
    else high = count - 1;
  }
  const composed = composeWithFirstItems(low);
  // One request's words can be too long for a mail link.
  return fits(composed.message) ? composed : composeWithFirstItems(low, false);
}
