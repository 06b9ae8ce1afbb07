import type { EditLine } from './edit-lines';
import type { TextRange } from './ranges';

/** This has to agree with the style sheet's `tab-size`. */
const TAB_COLUMNS = 4;
/** A deeper indent would leave a narrow pane no room for the rest of the line. */
const MAX_HANGING_COLUMNS = 16;

const indentOf = (text: string): string => /^[ \t]*/.exec(text)?.[0] ?? '';

/** Removes the indentation that all lines share. A blank line has no say in it, and a tab never stands for spaces. */
export function removeCommonIndent<Line extends EditLine>(lines: Line[]): Line[] {
  const [first = '', ...others] = lines.flatMap(({ text }) => (text.trim() ? indentOf(text) : []));
  let common = first;
  for (const indent of others) while (!indent.startsWith(common)) common = common.slice(0, -1);
  const shift = (offset: number): number => Math.max(0, offset - common.length);
  return lines.map((line) => ({
    ...line,
    text: line.text.slice(common.length),
    changedWords: line.changedWords?.map(([start, end]): TextRange => [shift(start), shift(end)]),
  }));
}

/** The column at which a wrapped line continues, which is one tab stop deeper than it began. */
export function hangingIndentOf(text: string): number {
  const columns = indentOf(text).replaceAll('\t', ' '.repeat(TAB_COLUMNS)).length;
  return Math.min(columns + TAB_COLUMNS, MAX_HANGING_COLUMNS);
}
