import { diffArrays, diffWordsWithSpace } from 'diff';
import type { CodeLine, SuggestedEdit } from '@/lib/core/types/thread-code';
import { appendRange, type TextRange } from './ranges';

/** Comparing costs more with each difference, and past this many a comparison no longer helps the reader. */
const MAX_EDITS = 200;
/** If more of a line than this share has changed, marking its words would only paint the line. */
const MAX_CHANGED_SHARE = 0.7;

export interface EditLine extends Pick<CodeLine, 'change' | 'text'> {
  /** The words that differ from those of the line that this one replaces, or is replaced by. */
  changedWords?: TextRange[];
}

/** A suggested edit as the lines of a diff. */
export function editLines({ before, after }: SuggestedEdit): EditLine[] {
  const runs = diffArrays(before, after, { maxEditLength: MAX_EDITS })?.map(({ added, removed, value }) =>
    linesOf(value, added ? 'added' : removed ? 'removed' : 'unchanged'),
  ) ?? [linesOf(before, 'removed'), linesOf(after, 'added')];
  for (const [index, run] of runs.entries())
    for (const [at, line] of run.entries()) {
      const replacement = runs[index + 1]?.[at];
      if (line.change === 'removed' && replacement?.change === 'added') markChangedWords(line, replacement);
    }
  return runs.flat();
}

function linesOf(texts: string[], change: EditLine['change']): EditLine[] {
  return texts.map((text) => ({ change, text }));
}

function markChangedWords(removed: EditLine, added: EditLine): void {
  const parts = diffWordsWithSpace(removed.text, added.text, { maxEditLength: MAX_EDITS });
  if (!parts) return;
  const keptChars = parts.reduce((sum, part) => sum + (part.added || part.removed ? 0 : part.value.trim().length), 0);
  const shorterChars = Math.min(removed.text.trim().length, added.text.trim().length);
  if (keptChars < shorterChars * (1 - MAX_CHANGED_SHARE)) return;

  for (const line of [removed, added]) {
    line.changedWords = [];
    let offset = 0;
    for (const part of parts.filter((each) => !(line === removed ? each.added : each.removed))) {
      const end = offset + part.value.length;
      if (part.added || part.removed) appendRange(line.changedWords, [offset, end], line.text);
      offset = end;
    }
  }
}
