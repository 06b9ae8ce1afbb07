// Chooses the words by which a list shows a comment: what matters first, with as much as it needs to stand alone.
import { isForAnother } from '../reading';
import type { Insert } from '../text/markdown';
import type { Sentence } from '../text/sentences';
import type { Segment, Turn } from '../turn';
import { dependsOnContext, hasFinalStop, isAfterthought, isLeadIn } from './dependence';
import { isAnsweredQuotation, quotationAbove } from './inserts';
import { replyNoteOf } from './notes';
import { isPreamble } from './preamble';
import { truncate } from './shorten';
import { subjectIndex } from './subject';
import { isReferenceAt, type TextOf, textsOf, wordlessExcerptOf, writeExcerpt } from './write';

const MAX_EXCERPT_CHARS = 280;
/** An excerpt from more places than this is a patchwork. */
const MAX_PLACES = 3;
const MAX_PARTS_BEFORE = 3;
const MAX_PARTS_AFTER = 8;
/** A longer sentence says something of its own, even if it leans on another. */
const MAX_THIN_CHARS = 45;
/** A longer sentence keeps the first line to itself, even if it leans on another. */
const MAX_LEANING_CHARS = 110;
const MAX_CONTEXT_CHARS = 200;
const MIN_CONTEXT_CHARS = 50;
/** The brackets around an aside, or the ellipsis after a context, with their spaces. */
const JOINT_CHARS = 3;
const MAX_SEARCHED_PARTS = 12;
/** A shorter aside, such as "Right.", explains nothing. */
const MIN_ASIDE_CHARS = 12;

/**
 * The words by which a list shows a comment. `sentences` are those that matter, the best first; with none, the comment
 * is shown from its start. `antecedent` is the earlier comment that it answers, for words that cannot stand alone, and
 * for a comment that `isVague` about what it wants.
 */
export function excerptOf(turn: Turn, sentences: Segment[], antecedent?: Turn, isVague = false): string {
  const places = placesIn(turn, sentences);
  const [best, ...others] = places;
  if (best === undefined) return wordlessExcerptOf(turn);
  const { before, aside, textOf } = contextOf(turn, best, places);
  let shown = [...before, ...withAnnounced(turn, best)];
  const words = textOf(shown);
  const room = MAX_EXCERPT_CHARS - words.length;
  const leadIn = room >= MIN_CONTEXT_CHARS ? truncate(textOf(aside), room - JOINT_CHARS) : '';
  const asideNote = leadIn.length >= MIN_ASIDE_CHARS ? ` (${leadIn})` : '';
  const noted = { first: Math.min(...shown, ...aside), words: words + asideNote, isVague };
  const note = asideNote + replyNoteOf(turn, noted, antecedent, room - asideNote.length);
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
 * What leads up to a sentence. A sentence that leans on it follows it, in the written order, and the context is cut to
 * leave it room. A sentence that stands alone keeps the first line, and its lead-in follows as an aside.
 */
function contextOf(turn: Turn, place: number, places: number[]): { before: number[]; aside: number[]; textOf: TextOf } {
  const textOf = textsOf(turn);
  const words = textOf([place]);
  const needed = neededBefore(turn, place);
  const [nearest] = needed;
  if (!nearest) return { before: [], aside: leadInOf(turn, place, places), textOf };
  if (words.length > MAX_LEANING_CHARS && !isAfterthought(words) && !nearest.some((index) => places.includes(index)))
    return { before: [], aside: nearest.slice(0, 1), textOf };

  const room = Math.min(MAX_CONTEXT_CHARS, MAX_EXCERPT_CHARS - JOINT_CHARS - textOf(withAnnounced(turn, place)).length);
  const before = needed.map((_, at) => needed.slice(0, at + 1).flat()).findLast((all) => textOf(all).length <= room);
  if (before || room < MIN_CONTEXT_CHARS) return { before: before ?? [], aside: [], textOf };
  const index = Math.min(...nearest);
  return { before: [index], aside: [], textOf: textsOf(turn, { index, maxChars: room }) };
}

/** The earlier sentence that says what a request is about. Outside a note on code, only a short comment has one. */
function leadInOf(turn: Turn, place: number, places: number[]): number[] {
  const words = sentenceAt(turn, place)?.text ?? '';
  const isLong = turn.text.sentences.reduce((sum, { text }) => sum + text.length, 0) > MAX_EXCERPT_CHARS;
  if (!turn.opensThread && (words.length > MAX_LEANING_CHARS || isLong)) return [];
  const start = Math.max(quotationAbove(turn, place) + 1, place - MAX_SEARCHED_PARTS);
  const earlier = turn.text.parts.slice(start, place).flatMap((part, at) => {
    const index = start + at;
    if (typeof part === 'string' || isPreamble(part) || places.includes(index) || isReferenceAt(turn, index)) return [];
    const segment = turn.segments.find((each) => each.index === index);
    const isListItem = index > start && !hasFinalStop(part.text);
    return isListItem || isLeadIn(part.text) || isAfterthought(part.text) || (segment && isForAnother(segment))
      ? []
      : { index, text: part.text };
  });
  // A note on code mostly begins with what is wrong, while any other comment leads up to its request.
  if (!turn.opensThread) earlier.reverse();
  const subject =
    earlier[
      subjectIndex(
        earlier.map(({ text }) => text),
        words,
      )
    ];
  return subject ? [subject.index] : [];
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
  const places = sentences
    .map(({ index }) => index)
    .filter((index) => hasMatter(parts[index]) && !isReferenceAt(turn, index));
  if (places.length) return places.slice(0, MAX_PLACES);
  const starts = [parts.findIndex(hasMatter), parts.findIndex((part) => typeof part === 'object')];
  return starts.filter((index) => index >= 0).slice(0, 1);
}

/**
 * The sentences that a sentence leans on, the nearest first, each with the insert that it announces. Any other
 * quotation ends the search, since it begins another subject.
 */
function neededBefore(turn: Turn, place: number): number[][] {
  const introduction = introductionOf(turn, place);
  if (introduction !== undefined) return [[introduction]];
  if (!dependsOnContext(sentenceAt(turn, place)?.text ?? '')) return [];
  const needed: number[][] = [];
  for (let index = place - 1; index >= Math.max(0, place - MAX_PARTS_BEFORE); index--) {
    if (isAnsweredQuotation(turn, index)) break;
    const sentence = sentenceAt(turn, index);
    if (!sentence || isPreamble(sentence) || isReferenceAt(turn, index)) continue;
    needed.push(withAnnounced(turn, index).filter((each) => each < place));
    if (!dependsOnContext(sentence.text)) break;
  }
  return needed;
}

/** The unfinished sentence that a fragment completes, as the item of a list does. */
function introductionOf(turn: Turn, place: number): number | undefined {
  const isFragment = (text: string): boolean => !/[?？؟]$/.test(text) && (/^\p{Ll}/u.test(text) || !hasFinalStop(text));
  for (let index = place; index > Math.max(0, place - MAX_PARTS_AFTER); index--) {
    const [before, sentence] = [sentenceAt(turn, index - 1), sentenceAt(turn, index)];
    if (!before || !sentence || isPreamble(before) || !isFragment(sentence.text)) break;
    const runsOn = /^\p{Lu}.*\p{L}$/u.test(before.text) && /^\p{Ll}/u.test(sentence.text);
    if (runsOn || isLeadIn(before.text)) return index - 1;
  }
  return undefined;
}

/** The code, quotation, picture or list that a sentence announces, with any words that finish the sentence after it. */
function neededAfter(turn: Turn, place: number): number[] {
  const sentence = sentenceAt(turn, place)?.text;
  const next = turn.text.parts[place + 1];
  if (!sentence || !next) return [];
  const isFragment = sentence.length <= MAX_THIN_CHARS;
  if (typeof next === 'object') {
    if (isLeadIn(sentence)) return following(turn, place);
    return isFragment && isReferenceAt(turn, place + 1) ? [place + 1] : [];
  }
  const goesOn = /^[\p{Ll}?？,.]/u.test(sentenceAt(turn, place + 2)?.text ?? '');
  const mayBeUnfinished = next === 'picture' ? goesOn || isFragment : next !== 'quotation';
  const isOpen = isLeadIn(sentence) || (mayBeUnfinished && !hasFinalStop(sentence));
  const isShownBy = next === 'code block' ? dependsOnContext(sentence) : isFragment && next !== 'suggested edit';
  if (!isOpen && (!isShownBy || isAnsweredQuotation(turn, place + 1))) return [];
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
