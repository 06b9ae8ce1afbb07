// Chooses the words by which a list shows a comment: what matters first, with as much as it needs to stand alone.
import { isForAnother } from '../reading';
import type { Insert } from '../text/markdown';
import type { Sentence } from '../text/sentences';
import type { Segment, Turn } from '../turn';
import { dependsOnContext, hasFinalStop, isAfterthought, isLeadIn } from './dependence';
import { isAnsweredQuotation, quotationAbove } from './inserts';
import { noteOf, replyNoteOf } from './notes';
import { isPreamble } from './preamble';
import { truncate } from './shorten';
import { type TextOf, textsOf, wordlessExcerptOf, writeExcerpt } from './write';

const MAX_EXCERPT_CHARS = 280;
/** An excerpt from more places than this is a patchwork. */
const MAX_PLACES = 3;
const MAX_PARTS_BEFORE = 3;
const MAX_PARTS_AFTER = 8;
/** A longer sentence says something of its own, even if it leans on another. */
const MAX_THIN_CHARS = 45;
const MAX_CONTEXT_CHARS = 170;
/** A shorter aside, such as "Right.", explains nothing. */
const MIN_ASIDE_CHARS = 12;

/**
 * The words by which a list shows a comment. `sentences` are those that matter, the best first; with none, the comment
 * is shown from its start. `antecedent` is the earlier comment that it answers, for words that cannot stand alone.
 */
export function excerptOf(turn: Turn, sentences: Segment[], antecedent?: Turn): string {
  const places = placesIn(turn, sentences);
  const [best, ...others] = places;
  if (best === undefined) return wordlessExcerptOf(turn);
  const textOf = textsOf(turn);
  const { before, aside } = contextOf(turn, best, places, textOf);
  let shown = [...before, ...withAnnounced(turn, best)];
  const core = textOf(shown);
  const room = MAX_EXCERPT_CHARS - core.length;
  const note =
    textOf(aside).length >= MIN_ASIDE_CHARS
      ? noteOf('after', textOf(aside), room)
      : replyNoteOf(turn, Math.min(...shown), core, antecedent, room);
  const write = (indexes: number[]): string => writeExcerpt(turn, indexes, textOf, { index: best, note });
  function addIfFits(indexes: number[]): boolean {
    const fits =
      !indexes.some((index) => aside.includes(index)) && write([...shown, ...indexes]).length <= MAX_EXCERPT_CHARS;
    if (fits) shown = [...shown, ...indexes];
    return fits;
  }

  for (const index of neededAfter(turn, best)) if (!addIfFits([index])) break;
  for (const place of others) addIfFits([...(neededBefore(turn, place)[0] ?? []), ...withAnnounced(turn, place)]);
  // What follows a request usually gives its reason, and costs the first line nothing.
  for (const index of following(turn, best)) if (!addIfFits(withAnnounced(turn, index))) break;
  return truncate(write(shown), MAX_EXCERPT_CHARS);
}

/**
 * Splits what leads up to a sentence into what is shown before it, and an aside that is shown after it. A sentence that
 * says little alone follows its context. One that says much keeps the first line to itself.
 */
function contextOf(turn: Turn, place: number, places: number[], textOf: TextOf): { before: number[]; aside: number[] } {
  const words = textOf([place]);
  const maxBefore = words.length <= MAX_THIN_CHARS || isAfterthought(words) ? MAX_CONTEXT_CHARS : MAX_THIN_CHARS;
  const before: number[] = [];
  for (const indexes of neededBefore(turn, place)) {
    const asksToo = indexes.some((index) => places.includes(index));
    if (textOf([...indexes, ...before]).length > (asksToo ? MAX_CONTEXT_CHARS : maxBefore))
      return { before, aside: indexes };
    before.push(...indexes);
  }
  // A note on code that goes on to ask for something has mostly begun with what is wrong.
  const start = turn.text.parts.findIndex(hasMatter);
  const skipsStart = turn.opensThread && quotationAbove(turn, place) < 0 && start < Math.min(...places, ...before);
  return { before, aside: skipsStart ? withAnnounced(turn, start).filter((index) => index < place) : [] };
}

function sentenceAt({ text }: Turn, index: number): Sentence | undefined {
  const part = text.parts[index];
  return typeof part === 'string' ? undefined : part;
}

function hasMatter(part: Sentence | Insert | undefined): boolean {
  return typeof part === 'object' && !isPreamble(part);
}

/** The indexes of the parts to build the excerpt around. Courtesies are shown only if the comment has nothing else. */
function placesIn(turn: Turn, sentences: Segment[]): number[] {
  const { parts } = turn.text;
  const places = sentences.map(({ index }) => index).filter((index) => hasMatter(parts[index]));
  if (places.length) return places.slice(0, MAX_PLACES);
  const starts = [parts.findIndex(hasMatter), parts.findIndex((part) => typeof part === 'object')];
  return starts.filter((index) => index >= 0).slice(0, 1);
}

/**
 * The sentences that a sentence leans on, the nearest first, each with the insert that it announces. Any other
 * quotation ends the search, since it begins another subject.
 */
function neededBefore(turn: Turn, place: number): number[][] {
  if (!dependsOnContext(sentenceAt(turn, place)?.text ?? '')) return [];
  const needed: number[][] = [];
  for (let index = place - 1; index >= Math.max(0, place - MAX_PARTS_BEFORE); index--) {
    if (isAnsweredQuotation(turn, index)) break;
    const sentence = sentenceAt(turn, index);
    if (!sentence || isPreamble(sentence)) continue;
    needed.push(withAnnounced(turn, index).filter((each) => each < place));
    if (sentence.text.length > MAX_THIN_CHARS || !dependsOnContext(sentence.text)) break;
  }
  return needed;
}

/** The code, quotation, picture or list that a sentence announces, with any words that finish the sentence after it. */
function neededAfter(turn: Turn, place: number): number[] {
  const sentence = sentenceAt(turn, place)?.text;
  const next = turn.text.parts[place + 1];
  if (!sentence || !next) return [];
  if (typeof next === 'object') return isLeadIn(sentence) ? following(turn, place) : [];
  const goesOn = /^[\p{Ll}?？,.]/u.test(sentenceAt(turn, place + 2)?.text ?? '');
  const mayBeUnfinished =
    next === 'code block' || (next !== 'quotation' && (goesOn || sentence.length <= MAX_THIN_CHARS));
  const isOpen = isLeadIn(sentence) || (mayBeUnfinished && !hasFinalStop(sentence));
  if (!isOpen && !(next === 'code block' && dependsOnContext(sentence))) return [];
  return isOpen && goesOn ? [place + 1, place + 2] : [place + 1];
}

/** A sentence with the first of what it announces, without which it would dangle. */
function withAnnounced(turn: Turn, place: number): number[] {
  return [place, ...neededAfter(turn, place).slice(0, 1)];
}

/** The sentences after a part, up to a quotation or to words for somebody else. */
function following(turn: Turn, place: number): number[] {
  const indexes: number[] = [];
  for (let index = place + 1; index <= place + MAX_PARTS_AFTER; index++) {
    const part = turn.text.parts[index];
    const segment = turn.segments.find((each) => each.index === index);
    if (!part || part === 'quotation' || (segment && isForAnother(segment))) break;
    if (hasMatter(part)) indexes.push(index);
  }
  return indexes;
}
