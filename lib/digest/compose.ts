import type { Line, Message } from '../model/channels';
import type { Instant } from '../model/conversation';
import type { DigestSend } from '../model/outbox';
import type { Snapshot } from '../model/records';
import { buildReport, type Entry, onlyNew } from '../report/report';
import { readLedger } from '../store/ledger';
import { DIGEST } from '../text/digest';
import { oneLine } from '../text/one-line';
import { countLine, groupsOf, idleLines, whyRespond } from '../text/report';

/** A message, and exactly what it tells of. */
export type Composed = { message: Message } & Pick<DigestSend, 'reports' | 'about'>;

export async function readNew(snapshot: Snapshot, now: Instant): Promise<Entry[]> {
  const { awaiting } = buildReport(snapshot, now);
  return onlyNew(awaiting, await readLedger(awaiting.flatMap(({ items }) => items.map(({ key }) => key))));
}

/** The report as a message. Items that do not fit are left off the end, and so stay new. */
export function compose(
  entries: Entry[],
  snapshot: Snapshot,
  now: Instant,
  fits = (_message: Message) => true,
): Composed {
  const withFirst = (count: number): Composed => {
    let room = count;
    const included = entries.flatMap((entry) => {
      const items = entry.items.slice(0, room);
      room -= items.length;
      return items.length ? { ...entry, items } : [];
    });
    const left = entries.filter(({ items }, index) => items.length !== included[index]?.items.length).length;
    const message: Message = {
      title: DIGEST.title(now),
      lead: [{ text: countLine(included, 'new'), bold: true }],
      sections: groupsOf(included).map((group) => ({
        heading: `${group.heading} (${group.entries.length})`,
        items: group.entries.map((entry) => linesOf(entry, now)),
      })),
      notes: [...(left ? [DIGEST.left(left)] : []), ...idleLines(snapshot)],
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
        left,
      },
    };
  };

  // The first item always goes, or it would hold up every later digest.
  let [fitting, most] = [1, entries.flatMap(({ items }) => items).length];
  for (let count = most; fitting < most; count = Math.ceil((fitting + most) / 2)) {
    if (fits(withFirst(count).message)) fitting = count;
    else most = count - 1;
  }
  return withFirst(fitting);
}

function linesOf({ pull, items }: Entry, now: Instant): Line[] {
  const link = URL.canParse(pull.url) ? new URL(pull.url) : undefined;
  const isOnForge = link?.href.startsWith(`https://${new URL(pull.repository.url).host}/`);
  return [
    [{ text: oneLine(pull.title, 200) || `#${pull.number}`, bold: true }],
    [{ text: oneLine(pull.repository.name, 200) }],
    ...items.map((item) => [{ text: DIGEST.why, bold: true }, { text: ` ${oneLine(whyRespond(item, now), 800)}` }]),
    [{ text: DIGEST.open(pull.number), url: isOnForge ? link?.href : undefined }],
  ];
}
