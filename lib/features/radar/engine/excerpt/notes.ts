// Says in brackets what an excerpt's words refer to. A note goes last, so that the words are on the first line.
import { splitAtCode } from '@/lib/core/text/code-spans';
import { type Span, splitSentences } from '../text/sentences';
import type { Turn } from '../turn';
import { dependsOnContext, isNudge, isRepetition, refersBack } from './dependence';
import { codeAt, commentedLineOf, quotationAbove, quotationAt } from './inserts';
import { isPreamble, withoutPreamble } from './preamble';
import { tidy, truncate } from './shorten';
import { subjectIndex } from './subject';

const MIN_QUOTED_CHARS = 40;
const MAX_QUOTED_CHARS = 170;
/** The brackets, the label and the quotation marks. */
const FRAME_CHARS = 11;
/** A reply of at most this length is shown with what it answers, even if no word of it points there. */
const MAX_TERSE_REPLY_CHARS = 80;
/** Words that are no longer than this, such as "Remove", say nothing without their line of code. */
const MAX_BARE_CHARS = 30;
const MAX_GIST_PARTS = 20;

/** The words that a note is for. */
interface Noted {
  /** The index of the part that they begin with. */
  first: number;
  words: string;
  /** No sentence of the comment stands out, so only what it answers can tell what is wanted. */
  isVague: boolean;
}

/** Quotes what some words answer. Without room, there is no note. */
export function noteOf(quoted: string, room = Number.POSITIVE_INFINITY): string {
  const maxChars = Math.min(room - FRAME_CHARS, MAX_QUOTED_CHARS);
  return quoted && maxChars >= MIN_QUOTED_CHARS ? ` (re: “${truncate(quoted, maxChars)}”)` : '';
}

/** The note for words that need the quotation, the comment or the line of code that they answer. */
export function replyNoteOf(turn: Turn, noted: Noted, antecedent: Turn | undefined, room: number): string {
  const { first, words, isVague } = noted;
  const isTerse = words.length <= MAX_TERSE_REPLY_CHARS;
  if (!isTerse && !isVague && !dependsOnContext(words)) return '';
  const quotation = quotationAbove(turn, first);
  const isStart = turn.text.parts
    .slice(quotation + 1, first)
    .every((part) => typeof part === 'string' || isPreamble(part));
  if (!isStart && !isVague && !turn.thread?.path) return '';
  if (quotation >= 0) return noteOf(fromSubject(quotationAt(turn, quotation), words), room);
  if (!antecedent) return isStart && words.length <= MAX_BARE_CHARS ? lineNoteOf(turn) : '';
  // Outside a thread, the comment before may be about something else.
  const isBareQuestion = words.length <= MAX_BARE_CHARS && /[?？؟]$/.test(words) && dependsOnContext(words);
  const needsIt =
    !turn.topLevel ||
    isNudge(words) ||
    isBareQuestion ||
    (isTerse && refersBack(words)) ||
    (isVague && antecedent.byViewer);
  return needsIt ? noteOf(gistOf(antecedent, words), room) : '';
}

function lineNoteOf(turn: Turn): string {
  const line = turn.opensThread && !turn.text.parts.includes('suggested edit') && commentedLineOf(turn);
  return line ? ` (re: “${line}”)` : '';
}

/** A comment from the sentence that some words answer. "Same here" repeats the whole of it, and so may its code. */
function gistOf(turn: Turn, words: string): string {
  const { sentences, parts } = turn.text;
  const codeIndex = parts.findIndex((part) => part === 'suggested edit' || part === 'code block');
  const showsCode = isRepetition(words) || sentences.every(isPreamble);
  const texts = parts.slice(0, MAX_GIST_PARTS).map((part, index) => {
    if (typeof part === 'object') return isPreamble(part) ? '' : withoutPreamble(part);
    return showsCode && index === codeIndex ? codeAt(turn, index) : '';
  });
  return fromSubject(tidy(texts.filter(Boolean).join(' '), turn.comment.url), words);
}

/** A text that is too long to be quoted whole is quoted from the sentence that names the subject. */
function fromSubject(text: string, words: string): string {
  if (text.length <= MAX_QUOTED_CHARS) return text;
  const spans = splitAtCode(text).map((part, at): Span => ({ kind: at % 2 ? 'code' : 'text', text: part }));
  const sentences = splitSentences(spans).map((sentence) => sentence.text);
  return sentences.slice(subjectIndex(sentences, words)).join(' ');
}
