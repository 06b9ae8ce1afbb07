import type { Sentence } from './acts';
import * as cues from './cues';
import * as hints from './hints';

const LISTS = Object.entries({ ...cues, ...hints });
const found = new WeakMap<Sentence, string[]>();

/** The name of every word list that has an entry in the sentence. */
export function cuesIn(sentence: Sentence): string[] {
  const names = found.get(sentence) ?? LISTS.filter(([, list]) => list.test(sentence.plain)).map(([name]) => name);
  found.set(sentence, names);
  return names;
}

export function cuesInAny(sentences: Sentence[]): string[] {
  return [...new Set(sentences.flatMap(cuesIn))];
}
