// The whole of the user's turn as plain text, which reads the same in a chat and in a Markdown file.

import { escapeUrl } from '@/lib/core/security/escape-markdown';
import { splitAtCode } from '@/lib/core/text/code-spans';
import { withoutStyleMarks } from '@/lib/core/text/style-marks';
import { formatWait } from '@/lib/core/text/times';
import type { Instant } from '@/lib/core/types/conversation';
import { groupBy } from '@/lib/core/utils/group';
import { distinctWords, forgeUrlOf, quotable } from '@/lib/features/radar/digest/quoting';
import { isSendingReply } from '@/lib/features/radar/replies/status';
import { healthOf } from '@/lib/features/radar/report/health';
import { type Item, peopleOf, requestItem, waitingSinceOf } from '@/lib/features/radar/report/items';
import { allAwaiting, buildReport, type Entry, type RadarReport } from '@/lib/features/radar/report/report';
import { skippedAccountLines } from '@/lib/features/radar/report/strings';
import type { JudgedPull, Snapshot } from '@/lib/features/radar/types';
import { STAND_UP } from './strings';

const MAX_TITLE_CHARS = 80;
const MAX_WORDS_CHARS = 110;

/** The stand-up text for what is stored, with whatever keeps that from being complete. */
export function standUpOf(snapshot: Snapshot, now: Instant): string {
  const { state } = healthOf(snapshot, now);
  const gap = state === 'failing' ? STAND_UP.incomplete : state === 'reading' ? STAND_UP.reading : STAND_UP.unscanned;
  const unsent = snapshot.replies.filter((reply) => reply.state === 'failed' && reply.message && !reply.isPosted);
  const gaps = [
    ...(state === 'complete' ? [] : [gap]),
    ...(isSendingReply(snapshot) ? [STAND_UP.sending] : []),
    ...(unsent.length ? [STAND_UP.unsent(unsent.length)] : []),
    ...skippedAccountLines(snapshot),
  ];
  return standUpText(buildReport(snapshot, now), now, gaps);
}

/** `gaps` are sentences that say what the report may lack. With any, the text never says that nothing awaits. */
export function standUpText(report: RadarReport, now: Instant, gaps: string[] = []): string {
  const entries = allAwaiting(report);
  const awaiting = entries.flatMap(({ pull, items }) => items.map((request) => requestItem(pull, request)));
  const stale = new Set(entries.flatMap((entry) => (entry.stale ? entry.pull : [])));
  const unanswered = report.waiting.filter((item) => item.kind === 'sent-request' && !item.comment.answer);
  const count = (list: Entry[]): number => list.flatMap(({ items }) => items).length;

  function section(heading: string, items: Item[]): string[] {
    const lines = groupBy(items, ({ pull }) => pull.url).flatMap((onPull) => {
      const [first] = onPull;
      if (first.kind === 'review') return pullLine(first.pull, detailsOf(first, now));
      return [pullLine(first.pull, stale.has(first.pull) ? [STAND_UP.stale] : []), ...commentLines(onPull, now)];
    });
    return items.length ? [[`${heading} (${items.length})`, ...lines].join('\n')] : [];
  }

  return [
    STAND_UP.title(now),
    ...gaps.map(inert),
    ...(awaiting.length || gaps.length ? section(STAND_UP.awaiting, awaiting) : [STAND_UP.nothingAwaits]),
    ...section(STAND_UP.toReview, report.toReview),
    ...section(STAND_UP.waiting, unanswered),
    ...section(STAND_UP.promised, report.promised),
    ...STAND_UP.uncounted(count(report.olderUncounted), count(report.notSure), count(report.viaTeam)),
  ].join('\n\n');
}

/** The repository leads, so that a title cannot open a heading or a quotation in Markdown. */
function pullLine(pull: JudgedPull, details: string[]): string {
  const name = `${pull.repository.name.split('/').at(-1)}: ${quotable(pull.title, MAX_TITLE_CHARS)}`;
  const url = forgeUrlOf(pull);
  return `- ${inert(details.length ? `${name} (${details.join(', ')})` : name)}${url ? ` ${escapeUrl(url)}` : ''}`;
}

function commentLines(items: Item[], now: Instant): string[] {
  const oldestFirst = (a: Item, b: Item): number => waitingSinceOf(a) - waitingSinceOf(b);
  const alike = groupBy(items, (item) => [...circumstancesOf(item), item.comment?.words].join('\n'));
  return alike.flatMap((same) => {
    const [oldest] = same.sort(oldestFirst);
    const comments = same.flatMap(({ comment }) => comment ?? []);
    const label = detailsOf(oldest, now).join(', ');
    return distinctWords(comments, MAX_WORDS_CHARS).map((words) => `  - ${inert(`${label}: ${words}`)}`);
  });
}

/** Who is on the other side of an item, and what sets it apart. */
function circumstancesOf(item: Item): string[] {
  const people = peopleOf(item);
  if (item.kind === 'request') return item.comment.blocking ? [...people, STAND_UP.blocked] : people;
  if (item.kind === 'sent-request') return [STAND_UP.on(people)];
  if (item.kind === 'promise') return people.map(STAND_UP.to);
  const { team, required, askedAgain } = item.review;
  return [
    ...people.map(STAND_UP.by),
    team && STAND_UP.via(team),
    required && STAND_UP.required,
    askedAgain && STAND_UP.askedAgain,
    item.pull.draft && STAND_UP.draft,
  ].flatMap((detail) => detail || []);
}

function detailsOf(item: Item, now: Instant): string[] {
  return [
    ...circumstancesOf(item).map((detail) => quotable(detail, MAX_TITLE_CHARS)),
    formatWait(waitingSinceOf(item), now),
  ];
}

/**
 * No escape is read alike by Slack, Teams and Markdown, so whatever could style the text or make a tag, a link or an
 * image is replaced with a character that looks like it. Code is left alone, since all three show it as it is.
 */
function inert(text: string): string {
  return splitAtCode(text)
    .map((part, index) =>
      index % 2
        ? `\`${part.replace(/<(?=[!#])/g, '‹')}\``
        : withoutStyleMarks(part)
            .replace(/<(?=\S)/g, '‹')
            .replaceAll('](', '] (')
            .replace(/\\$/, '∖'),
    )
    .join('');
}
