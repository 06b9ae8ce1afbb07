// Says in brackets what an excerpt's words refer to. A note goes last, so that the words are on the first line.
import type { Turn } from '../turn';
import { dependsOnContext, isNudge, refersBack } from './dependence';
import { quotationAbove, quotationAt } from './inserts';
import { isPreamble, withoutPreamble } from './preamble';
import { tidy, truncate } from './shorten';

const MIN_QUOTED_CHARS = 40;
const MAX_QUOTED_CHARS = 110;
/** The brackets, the label and the quotation marks. */
const FRAME_CHARS = 11;
/** A reply of at most this length is shown with what it answers, even if no word of it points there. */
const MAX_TERSE_REPLY_CHARS = 80;
const MAX_GIST_SENTENCES = 20;

/** `re:` is for what the words answer, and `after` for what only came before them. Without room, there is no note. */
export function noteOf(label: 're:' | 'after', quoted: string, room = Number.POSITIVE_INFINITY): string {
  const maxChars = Math.min(room - FRAME_CHARS, label === 're:' ? MAX_QUOTED_CHARS : 2 * MAX_QUOTED_CHARS);
  return quoted && maxChars >= MIN_QUOTED_CHARS ? ` (${label} “${truncate(quoted, maxChars)}”)` : '';
}

/** The note for words that begin at the part `first`, if they need the quotation or the comment that they answer. */
export function replyNoteOf(
  turn: Turn,
  first: number,
  words: string,
  antecedent: Turn | undefined,
  room: number,
): string {
  if (words.length > MAX_TERSE_REPLY_CHARS && !dependsOnContext(words)) return '';
  const quotation = quotationAbove(turn, first);
  const isStart = turn.text.parts
    .slice(quotation + 1, first)
    .every((part) => typeof part === 'string' || isPreamble(part));
  if (!isStart && !turn.thread?.path) return '';
  if (quotation >= 0) return noteOf('re:', quotationAt(turn, quotation), room);
  if (!antecedent) return '';
  if (!turn.topLevel) return noteOf(turn.opensThread ? 'after' : 're:', gistOf(antecedent), room);
  // Outside a thread, the comment before may be about something else.
  const needsIt = isNudge(words) || (words.length <= MAX_TERSE_REPLY_CHARS && refersBack(words));
  return needsIt ? noteOf('after', gistOf(antecedent), room) : '';
}

/** A comment from its last question that stands alone, or else from its start. */
function gistOf({ text, comment }: Turn): string {
  const sentences = text.sentences.slice(0, MAX_GIST_SENTENCES).filter((sentence) => !isPreamble(sentence));
  const question = sentences.findLastIndex((each) => /[?？؟]$/.test(each.text) && !dependsOnContext(each.text));
  const gist = sentences.slice(Math.max(0, question)).map((sentence) => withoutPreamble(sentence));
  return truncate(tidy(gist.join(' '), comment.url), MAX_QUOTED_CHARS);
}
