// Writes the chosen parts of a comment as one line of text.
import type { Turn } from '../turn';
import { dependsOnContext, hasFinalStop, isReference } from './dependence';
import { codeAt, quotationAbove, quotationAt } from './inserts';
import { noteOf } from './notes';
import { withoutPreamble } from './preamble';
import { LINKS, tidy, truncate } from './shorten';

const MAX_PROPOSAL_CHARS = 120;
/** Words that are no longer than this only explain a suggested edit. */
const MAX_CAPTION_CHARS = 45;
const MAX_SIDE_NOTE_CHARS = 120;
const PICTURE = '[picture]';

/** Joins the parts at some indexes in their written order, with an ellipsis wherever something stood between two. */
export type TextOf = (indexes: number[]) => string;

/** `cut` shortens one part, to leave room for the others. */
export function textsOf(turn: Turn, cut?: { index: number; maxChars: number }): TextOf {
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
        const whole = (!at && openingAt(turn, index)) || textAt(index);
        const next = index === cut?.index ? truncate(whole, cut.maxChars) : whole;
        if (!at) return next;
        if (indexes[at - 1] !== index - 1) return `${text}${text.endsWith('…') ? '' : ' …'} ${next}`;
        return `${text}${punctuationBefore(turn, index, text, next)} ${next}`;
      }, '');
}

/** Lines, the items of a list and blocks of code often have no punctuation to keep them apart. */
function punctuationBefore({ text: { parts } }: Turn, index: number, text: string, next: string): string {
  if (!/[\p{L}\d`)\]]$/u.test(text) || hasFinalStop(text) || /^[?？(,.]/.test(next)) return '';
  if (typeof parts[index] === 'string') return isWithinSentence(parts, index) ? '' : ':';
  return isWithinSentence(parts, index - 1) ? '' : ';';
}

/** Whether a part is an insert with the start of a sentence before it, and the rest after it. */
function isWithinSentence(parts: Turn['text']['parts'], index: number): boolean {
  const [before, part, after] = [parts[index - 1], parts[index], parts[index + 1]];
  if (typeof before !== 'object' || typeof part !== 'string' || typeof after !== 'object') return false;
  return !hasFinalStop(before.text) && /^[\p{Ll}?？,.]/u.test(after.text);
}

export function isReferenceAt({ text }: Turn, index: number): boolean {
  const part = text.parts[index];
  return typeof part === 'object' && isReference(part.plain);
}

function inOrder(indexes: number[]): number[] {
  return [...new Set(indexes)].sort((a, b) => a - b);
}

function partAt(turn: Turn, index: number): string {
  const part = turn.text.parts[index];
  if (isReferenceAt(turn, index) && isReferenceAt(turn, index - 1)) return '';
  if (isReferenceAt(turn, index) && isReferenceAt(turn, index + 1)) return LINKS;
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
      textOf(indexes) +
      (quotations.length > 1 && quotation >= 0 ? noteOf(quotationAt(turn, quotation), MAX_SIDE_NOTE_CHARS) : '')
    );
  });
  const words = replies.join(' … ');

  const { parts, sentences } = turn.text;
  if (!parts.includes('suggested edit')) return words;
  if (sentences.reduce((sum, { text }) => sum + text.length, 0) <= MAX_CAPTION_CHARS)
    return `${suggestedEditIn(turn)}: ${words}`;
  if (chosen.some((index) => parts[index] === 'suggested edit')) return words;
  const pointsAtEdit = !main.note && words.length <= MAX_PROPOSAL_CHARS && dependsOnContext(words);
  const code = pointsAtEdit && codeAt(turn, parts.indexOf('suggested edit'));
  return `${words} [suggested edit${code ? `: ${code}` : ''}]`;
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
