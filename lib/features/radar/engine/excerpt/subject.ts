// Finds, among the sentences that came before some words, the one that says what those words are about.
import { dependsOnContext } from './dependence';

const TERM = /`[^`]+`|[\p{L}\d_]{5,}/gu;
/** Cutting words to this length makes most of their inflections match. */
const STEM_CHARS = 6;
/** Without a limit, the longest sentence would always win. */
const MAX_SHARED_TERMS = 2;

function termsOf(text: string): Set<string> {
  const terms = text.toLowerCase().match(TERM) ?? [];
  return new Set(terms.map((term) => term.replaceAll('`', '').slice(0, STEM_CHARS)));
}

/** The index of the sentence that stands alone, asks, names code or shares terms with `words`. The first wins a tie. */
export function subjectIndex(sentences: string[], words: string): number {
  const terms = termsOf(words);
  const scores = sentences.map((sentence) => {
    const shared = [...termsOf(sentence)].filter((term) => terms.has(term)).length;
    const standing = dependsOnContext(sentence) ? 0 : /[?？؟]$/.test(sentence) ? 3 : 1;
    return Math.min(shared, MAX_SHARED_TERMS) + standing + Number(sentence.includes('`'));
  });
  return scores.indexOf(Math.max(...scores));
}
