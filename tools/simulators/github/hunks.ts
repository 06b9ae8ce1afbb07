import { structuredPatch } from 'diff';
import type { Thread } from './pull';

/**
 * The hunk that holds a thread's last line, cut off after that line under its original header. It is empty for a thread
 * on a whole file, and for one on a line that is far from any change.
 */
export function hunkOf({ path, anchor }: Thread): string {
  if (!anchor) return '';
  const { base, head, side, line, hunk } = anchor;
  if (hunk !== undefined) return hunk;
  const [before = '', after = ''] = [base.files.get(path), head.files.get(path)];
  const { hunks } = structuredPatch(path, path, before, after, '', '', { context: 3 });
  for (const { oldStart, oldLines, newStart, newLines, lines } of hunks) {
    let number = (side === 'old' ? oldStart : newStart) - 1;
    const isOnSide = (text: string): boolean => text[0] === ' ' || text[0] === (side === 'old' ? '-' : '+');
    const end = lines.findIndex((text) => isOnSide(text) && ++number === line);
    const range = (start: number, count: number): string => `${count ? start : start - 1},${count}`;
    if (end >= 0)
      return [`@@ -${range(oldStart, oldLines)} +${range(newStart, newLines)} @@`, ...lines.slice(0, end + 1)].join(
        '\n',
      );
  }
  return '';
}

/** A thread on a whole file claims to be on its first line. An outdated thread has only its original lines. */
export function threadLines({ anchor, outdated, movedBy = 0 }: Thread): object {
  const { line = 1, startLine, side = 'new' } = anchor ?? {};
  const diffSide = side === 'old' ? 'LEFT' : 'RIGHT';
  return {
    subjectType: anchor ? 'LINE' : 'FILE',
    line: outdated ? null : line + movedBy,
    startLine: outdated || !startLine ? null : startLine + movedBy,
    originalLine: line,
    originalStartLine: startLine,
    diffSide,
    startDiffSide: startLine ? diffSide : null,
  };
}
