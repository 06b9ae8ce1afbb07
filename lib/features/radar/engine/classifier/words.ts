/** A word, a character of a script that puts no spaces between words, or any other symbol. */
const TOKEN =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]|[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{sc=Arabic}\d']+|[^\s]/gu;

export function wordsOf(sentence: string): string[] {
  return sentence.toLowerCase().replaceAll('’', "'").match(TOKEN) ?? [];
}

/** For each word: the word, the pair that it ends, and the stem and ending of a long one. */
export function ngramsByWord(words: string[]): string[][] {
  return words.map((word, at) => {
    const ngrams = [word, `${words[at - 1] ?? '^'} ${word}`];
    if (word.length > 5) ngrams.push(`${word.slice(0, 4)}…`, `…${word.slice(-3)}`);
    return ngrams;
  });
}

/** Each word, each pair of words, the first two words, and the stem of each long word. `^` and `$` are the two ends. */
export function ngramsOf(words: string[]): string[] {
  const ngrams = [`^ ${words[0]} ${words[1] ?? '$'}`, `${words.at(-1)} $`, ...ngramsByWord(words).flat()];
  // Each counts once, or a word that is repeated would drown the rest.
  return [...new Set(ngrams)];
}
