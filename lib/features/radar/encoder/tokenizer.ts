import { PrecompiledNormalizer, Tokenizer } from '@huggingface/tokenizers';

type Piece = [text: string, score: number];

export const SPECIAL_IDS = { start: 0, end: 2, unknown: 3 };

/** SentencePiece's sign for the start of a word. */
const WORD_START = '▁';

/**
 * Gives a function from text to token ids, without special tokens. The library's index of the whole vocabulary would
 * take 30 MB, so for each text it gets only the pieces that occur in that text.
 */
export function createTokenizer(json: string): (text: string) => number[] {
  const config = JSON.parse(json);
  const vocabulary: Piece[] = config.model.vocab;
  const idOf = new Map(vocabulary.map(([piece], id) => [piece, id]));
  const longest = vocabulary.reduce((length, [piece]) => Math.max(length, piece.length), 0);
  const normalizer = new PrecompiledNormalizer(config.normalizer);

  function piecesIn(text: string): Piece[] {
    const pieces = new Set(vocabulary.slice(0, SPECIAL_IDS.unknown + 1));
    const marked = WORD_START + normalizer.normalize(text).replace(/\s/g, WORD_START);
    for (let start = 0; start < marked.length; start++)
      for (let length = 1; length <= longest; length++) {
        const piece = vocabulary[idOf.get(marked.slice(start, start + length)) ?? SPECIAL_IDS.unknown];
        if (piece) pieces.add(piece);
      }
    return [...pieces];
  }

  return (text) =>
    new Tokenizer({ ...config, model: { ...config.model, vocab: piecesIn(text) } }, {})
      .tokenize(text)
      .map((piece) => idOf.get(piece) ?? SPECIAL_IDS.unknown);
}
