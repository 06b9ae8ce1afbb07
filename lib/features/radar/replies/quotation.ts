import { asProse, escapeUrl } from '@/lib/core/security/escape-markdown';
import { oneLine } from '@/lib/core/security/one-line';
import type { PullComment } from '@/lib/core/types/conversation';
import { ownWordsOf } from '@/lib/features/radar/engine/excerpt/own-words';
import { parseComment } from '@/lib/features/radar/engine/text/markdown';

const MAX_QUOTATION_CHARS = 280;
/** A sentence with fewer letters could be from anywhere, so the quotation does not begin with it. */
const MIN_OPENING_LETTERS = 12;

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
  const quoted = oneLine(sentences.slice(start).join(' '), MAX_QUOTATION_CHARS);
  // The cut may have left a backtick without its partner.
  return `> ${asProse(quoted.replace(/(`[^`]+`)|`/g, '$1'))}`;
}

/** Returns a test of whether a text begins with some quotation of this comment. */
export function quotationTest(comment: PullComment): (body: string) => boolean {
  const letters = lettersOf(sentencesOf(comment).join(''));
  return (body) => {
    const quoted = lettersOf(/^> (.*)/.exec(body)?.[1] ?? '');
    return quoted ? letters.includes(quoted) : body.startsWith(escapeUrl(comment.url));
  };
}
