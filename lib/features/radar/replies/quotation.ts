import { asProse, escapeUrl } from '@/lib/core/security/escape-markdown';
import { oneLine } from '@/lib/core/security/one-line';
import type { PullComment } from '@/lib/core/types/conversation';
import { hasFinalStop } from '@/lib/features/radar/engine/excerpt/dependence';
import { ownWordsOf } from '@/lib/features/radar/engine/excerpt/own-words';
import { parseComment } from '@/lib/features/radar/engine/text/markdown';

const MAX_QUOTATION_CHARS = 280;
/** A sentence with fewer letters could be from anywhere, so the quotation does not begin with it. */
const MIN_OPENING_LETTERS = 12;
const MIN_LINE_CHARS = 20;
/** Each item of a list is parsed by itself, so their number must be bounded. */
const MAX_LIST_ITEMS = 200;
const LIST_ITEM = /^[ \t]*(?:[-*+]|\d+[.)])[ \t]+(.*)/gm;
const GAP = '[…]';

interface QuotedLine {
  words: string;
  isItem: boolean;
  /** Code, a picture or a quotation follows it, and is left out. */
  hasGap: boolean;
}

const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\d]+/gu, '');

function sentencesOf({ text, body }: PullComment): string[] {
  return parseComment(text ?? body).sentences.map((sentence) => sentence.text);
}

/**
 * Quotes a comment's own sentences, by which the engine finds it again, escaped so that they notify nobody and run
 * nothing. A long comment is quoted from where its `excerpt` begins. One without any prose is linked instead.
 */
export function quotationOf(comment: PullComment, excerpt: string): string {
  const sentences = sentencesOf(comment);
  if (!lettersOf(sentences.join(''))) return escapeUrl(comment.url);
  const isExcerpted = (sentence: string): boolean => {
    const [letters, shown] = [lettersOf(sentence), lettersOf(ownWordsOf(excerpt))];
    // An excerpt leaves out the greeting or the name that its first sentence opens with.
    const beginsExcerpt = shown.length >= MIN_OPENING_LETTERS && letters.includes(shown.slice(0, MIN_OPENING_LETTERS));
    return (
      beginsExcerpt || (letters.length >= MIN_OPENING_LETTERS && shown.includes(letters.slice(0, MIN_OPENING_LETTERS)))
    );
  };
  const start = sentences.join(' ').length > MAX_QUOTATION_CHARS ? Math.max(0, sentences.findIndex(isExcerpted)) : 0;
  const lines: string[] = [];
  let room = MAX_QUOTATION_CHARS;
  for (const { words, isItem, hasGap } of linesOf(comment, start)) {
    if (room < MIN_LINE_CHARS) {
      lines.push(GAP);
      break;
    }
    // The cut may have left a backtick without its partner.
    const quoted = asProse(oneLine(words, room).replace(/(`[^`]+`)|`/g, '$1'));
    lines.push(isItem ? `• ${quoted}` : quoted);
    room -= words.length;
    if (room < 0) break;
    if (hasGap && room >= MIN_LINE_CHARS) lines.push(GAP);
  }
  // The lines are one paragraph with hard breaks, since a short paragraph could be taken to quote another comment.
  return lines.map((line) => `> ${line}`).join('  \n');
}

/** A comment's sentences from the one at `start`, joined only where its writer joined them. */
function linesOf({ text, body }: PullComment, start: number): QuotedLine[] {
  const { parts, sentences } = parseComment(text ?? body);
  const items = [...(text ?? body).matchAll(LIST_ITEM)]
    .slice(0, MAX_LIST_ITEMS)
    .map(([, item = '']) => parseComment(item).sentences.map((sentence) => sentence.text));
  const lines: QuotedLine[] = [];
  const first = sentences[start];
  for (const part of parts.slice(first && parts.indexOf(first))) {
    const last = lines.at(-1);
    if (typeof part === 'string') {
      if (last) last.hasGap = true;
    } else if (lettersOf(part.text)) {
      const isItem = items.some(([opening]) => opening === part.text);
      const leavesList = last?.isItem && !items.some((item) => item.includes(part.text));
      if (last && !isItem && !leavesList && !last.hasGap && hasFinalStop(last.words)) last.words += ` ${part.text}`;
      else lines.push({ words: part.text, isItem, hasGap: false });
    }
  }
  return lines;
}

/** Returns a test of whether a text begins with some quotation of this comment. */
export function quotationTest(comment: PullComment): (body: string) => boolean {
  const letters = lettersOf(sentencesOf(comment).join(''));
  return (body) => {
    const quoted = lettersOf(/^> .*(?:\r?\n> .*)*/.exec(body)?.[0] ?? '');
    return quoted ? letters.includes(quoted) : body.startsWith(escapeUrl(comment.url));
  };
}
