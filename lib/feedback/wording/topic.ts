import type { ProseSentence } from './prose';

const COMMON = new Set(
  `about after again all also and any are because been before but can code could did does doing don for from get had has
  have here how into its just let like link look make may maybe might more need not now one only other our out please
  really same see should some still sure than thank thanks that the their them then there these they think this those too
  use used very want was way well were what when where which while who why will with would yes yet you your`.split(
    /\s+/,
  ),
);

/** The words that say what sentences are about, cut down so that "measure" meets "measured". */
export function topicOf(sentences: ProseSentence[]): Set<string> {
  const words = sentences.flatMap(({ about }) => about.toLowerCase().match(/(?<![@\p{L}\d_-])[\p{L}\d_]{3,}/gu) ?? []);
  return new Set(
    words.filter((word) => !COMMON.has(word)).map((word) => word.replace(/(?<=...)(?:ing|ed|es|e|s)$/, '')),
  );
}

export function sharedWords(one: Set<string>, other: Set<string>): number {
  return [...one].filter((word) => other.has(word)).length;
}
