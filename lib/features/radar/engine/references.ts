// How one comment points at another: by quoting it, by linking it, or by using its words.
import { type Discussion, memoise } from './discussion';
import type { Turn } from './turn';

/** Each quotation and link is looked for in each earlier comment, so their number must be bounded. */
const MAX_REFERENCES = 60;
/** A shorter quotation could come from anywhere, unless it is a whole comment. */
const MIN_QUOTATION_LETTERS = 8;

/** The letters and digits of a text, for finding a quotation whatever became of its formatting. */
function lettersOf(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\d]+/gu, '');
}

const lettersIn = memoise(({ text }) => lettersOf(text.sentences.map((sentence) => sentence.text).join('')));

/** The earlier turns that a turn quotes or links. A link to a comment in a thread stands for the whole thread. */
export const sourcesOf = memoise((turn, { turns }: Discussion): Turn[] => {
  // Most comments show without being parsed that they hold neither a quotation nor a link to a comment.
  if (!/>|\*{3}@|wrote:|----|____|[#=][a-z_\\-]*\d/i.test(turn.comment.text ?? turn.comment.body)) return [];
  const quotations = turn.text.quotations.slice(0, MAX_REFERENCES).map(lettersOf).filter(Boolean);
  const links = turn.text.links.filter((link) => /[#=][a-z_-]*\d/i.test(link)).slice(0, MAX_REFERENCES);
  if (!quotations.length && !links.length) return [];

  const isQuoted = (letters: string): boolean =>
    quotations.some((quoted) =>
      quoted.length >= MIN_QUOTATION_LETTERS ? letters.includes(quoted) : letters === quoted,
    );
  const earlier = turns.slice(0, turn.index);
  const linked = earlier.filter(({ comment }) => links.some((link) => leadsTo(link, comment.url)));
  return earlier.filter(
    (each) =>
      linked.some((other) => other === each || (each.thread && other.thread === each.thread)) ||
      (quotations.length > 0 && isQuoted(lettersIn(each))),
  );
});

/** A comment's URL ends in the pull request's number and then its own, in a parameter or the hash. */
export function leadsTo(link: string, commentUrl: string): boolean {
  const [, pull, parameter, comment] = /\/(\d+)(?:\?(\w+=)|#\D+)(\d+)$/.exec(commentUrl) ?? [];
  if (comment === undefined || !link.includes(comment)) return false;
  // Each of a pull request's pages spells the hash differently.
  const marker = parameter ? `[?&]${parameter}` : '#[a-z_-]+';
  const afterPull = link.search(new RegExp(`/${pull}(?!\\d)`));
  return afterPull >= 0 && new RegExp(`${marker}${comment}(?!\\d)`, 'i').test(link.slice(afterPull));
}

/** Two characters of Chinese, Japanese or Korean, or a word that is long enough to have a subject. */
const TERM =
  /(?=([\p{sc=Han}\p{sc=Katakana}\p{sc=Hangul}]{2}))|[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{sc=Arabic}\d]{4,}/gu;
/** Cutting words to this length makes most of their inflections match. */
const STEM_CHARS = 5;

export function termsOf(sentences: string[]): Set<string> {
  const prose = sentences.map((sentence) => sentence.replace(/https?:\S+|@\S+/g, '')).join(' ');
  return new Set(Array.from(prose.toLowerCase().matchAll(TERM), ([word, pair]) => pair ?? word.slice(0, STEM_CHARS)));
}

const termsIn = memoise(({ text }) => termsOf(text.sentences.map((sentence) => sentence.text)));

export function sharedTerms(one: Turn, other: Turn): string[] {
  const terms = termsIn(other);
  return [...termsIn(one)].filter((term) => terms.has(term));
}

/** The share of the shorter comment's terms that the other comment has too. */
export function shareOfTerms(one: Turn, other: Turn): number {
  return sharedTerms(one, other).length / (Math.min(termsIn(one).size, termsIn(other).size) || 1);
}

export function usesTerm(turn: Turn, term: string): boolean {
  return termsIn(turn).has(term);
}
