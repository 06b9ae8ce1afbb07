// Reads where a thread is, and cuts its diff hunk down to what is shown.

import { splitLines } from '@/lib/core/text/lines';
import type { Thread, ThreadPosition } from '@/lib/core/types/conversation';
import type { CodeLine } from '@/lib/core/types/thread-code';
import { CONTEXT_LINES_BEFORE, limitLines } from '@/lib/integrations/forges/common/code-lines';
import type { CommentNode, ThreadLinesNode } from './schema';

const HEADER = /^@@ -(\d+)(?:,\d+)? \+(\d+)(?:,\d+)? @@/;

/** A line of a hunk, with its number on each side that has it. */
type Row = Omit<CodeLine, 'isCommented'> & { LEFT?: number; RIGHT?: number };

/** The `diff` package is not used, because it rejects a hunk that stops short of its header's counts, as these do. */
function parseHunk(hunk: string): Row[] {
  const rows: Row[] = [];
  let next: { old: number; new: number } | undefined;
  for (const line of splitLines(hunk)) {
    const header = HEADER.exec(line);
    // The last line has no line break, and so keeps the carriage return of a file that has them.
    const text = line.slice(1).replace(/\r$/, '');
    if (header) next = { old: Number(header[1]), new: Number(header[2]) };
    // A backslash starts Git's note that the file has no final line break.
    else if (!next || line.startsWith('\\')) continue;
    else if (line.startsWith('-')) rows.push({ change: 'removed', text, number: next.old, LEFT: next.old++ });
    else if (line.startsWith('+')) rows.push({ change: 'added', text, number: next.new, RIGHT: next.new++ });
    else rows.push({ change: 'unchanged', text, number: next.new, LEFT: next.old++, RIGHT: next.new++ });
  }
  return rows;
}

/**
 * The thread's lines in the hunk, and a few before them. A hunk ends on the thread's last line. On a thread from before
 * 2025, `originalLine` often names another, and it is then the hunk that is right.
 */
export function tailOfHunk(hunk: string, thread: ThreadLinesNode): CodeLine[] {
  const { originalStartLine, diffSide, startDiffSide = diffSide } = thread;
  const rows = parseHunk(hunk);
  // A range that starts before the hunk does is commented from the hunk's first line.
  const startRow = originalStartLine ? rows.findIndex((row) => (row[startDiffSide] ?? 0) >= originalStartLine) : -1;
  const start = startRow < 0 ? rows.length - 1 : startRow;
  const lines = rows.map(({ change, number, text }, index) => ({ change, number, text, isCommented: index >= start }));
  return limitLines(lines.slice(Math.max(0, start - CONTEXT_LINES_BEFORE)));
}

/** The position is the original one, like the hunk, while `line` follows later pushes for as long as it can. */
export function toThreadLines(
  thread: ThreadLinesNode & { isResolved: boolean },
  first: CommentNode | undefined,
): Pick<Thread, 'line' | 'position' | 'hunk'> {
  const { subjectType, line, originalLine, originalStartLine, diffSide, startDiffSide = diffSide } = thread;
  // A thread on a whole file claims to be on its first line.
  if (subjectType === 'FILE') return {};
  if (originalLine === undefined) return line === undefined ? {} : { line };
  // A range that starts on the other side has its first line in that side's numbers.
  const startLine =
    startDiffSide === diffSide ? Math.min(originalStartLine ?? originalLine, originalLine) : originalLine;
  const commit = diffSide === 'RIGHT' && first?.originalCommit?.oid;
  const position: ThreadPosition = {
    side: diffSide === 'RIGHT' ? 'new' : 'old',
    startLine,
    endLine: originalLine,
    ...(commit && { commit }),
  };
  const hunk = thread.isResolved ? undefined : first?.diffHunk;
  return { line: line ?? originalLine, position, ...(hunk !== undefined && { hunk: tailOfHunk(hunk, thread) }) };
}
