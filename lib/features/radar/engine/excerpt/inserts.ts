// Recovers what a comment's quotations and code blocks hold, which the parser leaves out of what the writer said.
import { spokenIn } from '../generated';
import { parseComment } from '../text/markdown';
import type { Turn } from '../turn';
import { isLeadIn } from './dependence';
import { isPreamble } from './preamble';
import { tidy, truncate } from './shorten';

/** Finding an insert parses the comment several times, so only this much of a comment is searched. */
const MAX_SEARCHED_CHARS = 8000;
const MAX_CODE_CHARS = 70;
const FENCE = /^(?:`{3,}|~{3,}|<\/?pre>)/;
const DIFF_HEADER = /^(?:diff --git |index \w+\.\.|--- |\+\+\+ |@@ )/;

/** The lines that the part at an index was parsed from: those that add it to the comment, and add nothing after it. */
function linesOf({ comment }: Turn, index: number): string[] {
  const lines = spokenIn(comment).slice(0, MAX_SEARCHED_CHARS).split(/\r?\n/);
  function firstLineOf(part: number): number {
    let [low, high] = [0, lines.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (parseComment(lines.slice(0, middle + 1).join('\n')).parts.length > part) high = middle;
      else low = middle + 1;
    }
    return low;
  }
  return lines.slice(firstLineOf(index), firstLineOf(index + 1));
}

/** The last paragraph of a quotation, which is the one that the words below it answer. */
export function quotationAt(turn: Turn, index: number): string {
  const { parts, quotations } = turn.text;
  const isLast = index === parts.lastIndexOf('quotation');
  const quoted = isLast ? quotations : parseComment(linesOf(turn, index).join('\n')).quotations;
  return tidy(quoted.at(-1) ?? '', turn.comment.url);
}

/** The first line of a code block or a suggested edit, as inline code. Of a diff, that is the first line that it adds. */
export function codeAt(turn: Turn, index: number): string | undefined {
  const lines = linesOf(turn, index)
    .map((line) => line.trim())
    .filter((line) => line && !FENCE.test(line));
  const isDiff = lines.some((line) => DIFF_HEADER.test(line)) || /^[-+]/.test(lines[0] ?? '');
  const added = isDiff ? lines.filter((line) => line.startsWith('+') && !DIFF_HEADER.test(line)) : [];
  const code = added.length ? added.map((line) => line.slice(1).trim()) : lines;
  const first = code.find((line) => /[\p{L}\d]/u.test(line));
  return first && asInlineCode(first, code.length > 1);
}

/** The line that a thread is on, as inline code, if the forge sent it with the comments. */
export function commentedLineOf({ thread }: Turn): string | undefined {
  const line = thread?.hunk?.find(({ isCommented, text }) => isCommented && text.trim())?.text.trim();
  return line && asInlineCode(line, false);
}

function asInlineCode(line: string, hasMore: boolean): string {
  const shown = truncate(line.replaceAll('`', "'").replace(/\s+/g, ' '), MAX_CODE_CHARS);
  return `\`${shown}${hasMore && !shown.endsWith('…') ? ' …' : ''}\``;
}

/** Whether a part is a quotation that the writer goes on to answer, and not one that their own words introduce. */
export function isAnsweredQuotation({ text: { parts } }: Turn, index: number): boolean {
  const before = parts[index - 1];
  return (
    parts[index] === 'quotation' &&
    index < parts.length - 1 &&
    !(typeof before === 'object' && isLeadIn(before.text) && !isPreamble(before))
  );
}

/** The index of the quotation that a part replies to, or -1. */
export function quotationAbove(turn: Turn, index: number): number {
  let at = index - 1;
  while (at >= 0 && !isAnsweredQuotation(turn, at)) at--;
  return at;
}
