// Writes the chosen parts of a comment as one line of text.
import type { Turn } from '../turn';
import { hasFinalStop } from './dependence';
import { codeAt, quotationAbove, quotationAt } from './inserts';
import { noteOf } from './notes';
import { withoutPreamble } from './preamble';
import { tidy, truncate } from './shorten';

const MAX_PROPOSAL_CHARS = 120;
/** Words that are no longer than this only explain a suggested edit. */
const MAX_CAPTION_CHARS = 45;
const PICTURE = '[picture]';

/** Joins the parts at some indexes in their written order, with an ellipsis wherever something stood between two. */
export type TextOf = (indexes: number[]) => string;

export function textsOf(turn: Turn): TextOf {
  const { parts } = turn.text;
  // Choosing an excerpt takes many drafts, and finding what an insert holds is slow.
  const known = new Map<number, string>();
  function textAt(index: number): string {
    const text = known.get(index) ?? partAt(turn, index);
    known.set(index, text);
    return text;
  }
  return (chosen) =>
    inOrder(chosen)
      .filter(textAt)
      .reduce((text, index, at, indexes) => {
        if (!at) return openingAt(turn, index) || textAt(index);
        if (indexes[at - 1] !== index - 1) return `${text} … ${textAt(index)}`;
        // Lines and the items of a list often have no punctuation to keep them apart.
        const areLines = typeof parts[index] === 'object' && typeof parts[index - 1] === 'object';
        const runsOn = areLines && /[\p{L}\d`)]$/u.test(text) && !hasFinalStop(text) && !/^[?？(]/.test(textAt(index));
        return `${text}${runsOn ? ';' : ''} ${textAt(index)}`;
      }, '');
}

function inOrder(indexes: number[]): number[] {
  return [...new Set(indexes)].sort((a, b) => a - b);
}

function partAt(turn: Turn, index: number): string {
  const part = turn.text.parts[index];
  if (typeof part === 'object') return tidy(part.text, turn.comment.url);
  if (part === 'picture') return PICTURE;
  return part === 'quotation'
    ? `“${truncate(quotationAt(turn, index), MAX_PROPOSAL_CHARS)}”`
    : (codeAt(turn, index) ?? '');
}

/** The sentence at an index, as an excerpt would begin with it. It is empty for an insert. */
export function openingAt({ text, segments, comment }: Turn, index: number): string {
  const part = text.parts[index];
  if (typeof part !== 'object') return '';
  return tidy(withoutPreamble(part, segments.find((segment) => segment.index === index)?.namings), comment.url);
}

/** Replies to different quotations each say which they answer. `main.note` belongs to the part at `main.index`. */
export function writeExcerpt(
  turn: Turn,
  chosen: number[],
  textOf: TextOf,
  main: { index: number; note: string },
): string {
  const quotations = [...new Set(inOrder(chosen).map((index) => quotationAbove(turn, index)))];
  const replies = quotations.map((quotation) => {
    const indexes = chosen.filter((index) => quotationAbove(turn, index) === quotation);
    if (main.note && indexes.includes(main.index)) return textOf(indexes) + main.note;
    return (
      textOf(indexes) + (quotations.length > 1 && quotation >= 0 ? noteOf('re:', quotationAt(turn, quotation)) : '')
    );
  });
  const words = replies.join(' … ');

  const { parts, sentences } = turn.text;
  if (!parts.includes('suggested edit')) return words;
  if (sentences.reduce((sum, { text }) => sum + text.length, 0) <= MAX_CAPTION_CHARS)
    return `${suggestedEditIn(turn)}: ${words}`;
  return chosen.some((index) => parts[index] === 'suggested edit') ? words : `${words} [suggested edit]`;
}

function suggestedEditIn({ thread }: Turn): string {
  const file = thread?.path?.split('/').at(-1);
  return file ? `Suggested edit to ${file}` : 'Suggested edit';
}

/** The excerpt of a comment that has no sentence. */
export function wordlessExcerptOf(turn: Turn): string {
  const { parts } = turn.text;
  if (parts.includes('suggested edit')) return suggestedEditIn(turn);
  const code = parts.includes('code block') && codeAt(turn, parts.indexOf('code block'));
  if (code) return `Code: ${code}`;
  return parts.includes('picture') ? PICTURE : '';
}
