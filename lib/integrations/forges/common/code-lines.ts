// Chooses the lines of a file or a hunk that a thread shows.

import { splitLines } from '@/lib/core/text/lines';
import type { ThreadPosition } from '@/lib/core/types/conversation';
import type { CodeLine, ThreadCode } from '@/lib/core/types/thread-code';
import { PathNotFound } from '@/lib/integrations/forges/failure';
import { toFileText } from './changes';

export const CONTEXT_LINES_BEFORE = 4;
export const CONTEXT_LINES_AFTER = 2;
/** A longer range shows its end, which is where every forge places the thread. */
const MAX_SHOWN_LINES = 100;
/** A minified file can be one line. */
const MAX_LINE_CHARS = 1000;

/** One version of a file, as its lines, or why it has none. */
export type FileLines = string[] | NonNullable<ThreadCode['missing']>;

export function toFileLines(content: string): FileLines {
  // Git uses the same test.
  if (content.includes('\0')) return 'binary';
  const file = toFileText(content);
  return 'text' in file ? splitLines(file.text) : 'too-large';
}

/** Turns the failure for a path that the commit does not have into a result. */
export function ifPathExists(read: Promise<FileLines>): Promise<FileLines> {
  return read.catch((error: unknown) => (error instanceof PathNotFound ? 'absent' : Promise.reject(error)));
}

/** A span that ends before the first character of a line has nothing of that line. */
export function lastLineOf({ startLine, endLine, columns }: ThreadPosition): number {
  return columns?.end === 1 && endLine > startLine ? endLine - 1 : endLine;
}

export function limitLines(lines: CodeLine[]): CodeLine[] {
  return lines
    .slice(-MAX_SHOWN_LINES)
    .map((line) =>
      line.text.length > MAX_LINE_CHARS
        ? { ...line, text: `${line.text.slice(0, MAX_LINE_CHARS).toWellFormed()}…` }
        : line,
    );
}

/** The thread's lines of a file, with a few around them. */
export function codeInFile(path: string, position: ThreadPosition, file: FileLines): ThreadCode {
  if (typeof file === 'string') return { path, lines: [], missing: file };
  const lastLine = lastLineOf(position);
  if (lastLine > file.length) return { path, lines: [], missing: 'absent' };
  const firstShown = Math.max(1, position.startLine - CONTEXT_LINES_BEFORE);
  const lines = file.slice(firstShown - 1, lastLine + CONTEXT_LINES_AFTER).map((text, index): CodeLine => {
    const number = firstShown + index;
    const isCommented = position.startLine <= number && number <= lastLine;
    return { change: isCommented && position.side === 'old' ? 'removed' : 'unchanged', number, text, isCommented };
  });
  return { path, lines: limitLines(lines), fileLines: file };
}
