import { perTurn, type Turn } from '../discussion';
import type { Sentence } from '../wording/acts';

/**
 * Named facts, such as `quotes` or `act=change`, under each setting in which they are weighed. The same fact can have a
 * weight `anywhere`, and another in an `opening` comment.
 */
export type Signs = [setting: string, names: string[]][];

/** The facts that hold, by name. */
export function factsOf(facts: Record<string, boolean | string | number | null | undefined>): string[] {
  const names: string[] = [];
  for (const name in facts) {
    const value = facts[name];
    if (value === true) names.push(name);
    else if (value || value === 0) names.push(`${name}=${value}`);
  }
  return names;
}

/** The highest step that a number reaches. */
export function stepOf(value: number, steps: number[]): number {
  return steps.findLast((step) => value >= step) ?? 0;
}

/** Words and marks, with all mentions made alike and all commits too, so that no name can carry weight. */
export function wordsOf(plain: string): string[] {
  return (
    plain
      .replace(/@[\w/-]+/g, '@')
      .replace(/\b(?=[a-f]*\d)[\da-f]{7,}\b|#\d+/g, '‹ref›')
      .match(/‹\w+›|[a-z]+(?:'[a-z]+)?|[@?!:,(]|\.\.\./g) ?? []
  );
}

/** Each word and pair of words, after a `~`. `^` is the start of the sentence and `$` its end. */
export function wordingOf({ plain }: Sentence): string[] {
  const words = wordsOf(plain);
  const padded = ['^', ...words, '$'];
  const pairs = padded.slice(1).map((word, index) => `${padded[index]} ${word}`);
  return [...new Set([...words, ...pairs, padded.slice(0, 3).join(' ')])].map((each) => `~${each}`);
}

/** The wording of a comment's first and last sentences, where people say what it is for. */
export const gistOf = perTurn(({ sentences }) => [
  ...new Set([...sentences.slice(0, 2), ...sentences.slice(2).slice(-1)].flatMap(wordingOf)),
]);

/** The name of every word list that has an entry in the comment. */
export const cuesIn = perTurn(({ sentences }) => [...new Set(sentences.flatMap(({ wording }) => wording.names))]);

export function actsOf({ sentences }: Turn): string[] {
  return [...new Set(sentences.map(({ act }) => `does=${act}`))];
}
