interface UnigramTokenizer {
  normalizer: unknown;
  pre_tokenizer: unknown;
  model: { vocab: [piece: string, score: number][] };
}

/** The first pieces are `<s>`, `<pad>`, `</s>` and `<unk>`. */
const SPECIAL_PIECES = 4;

/** The base model's tokenizer with only the pieces of these ids. A piece's new id is its index among them. */
export function cutTokenizer(base: Uint8Array, vocabulary: Int32Array): string {
  const { normalizer, pre_tokenizer, model }: UnigramTokenizer = JSON.parse(new TextDecoder().decode(base));
  const kept = new Set(vocabulary);
  const vocab = model.vocab
    .filter((_, id) => kept.has(id))
    // Text is split at spaces first, so no comment can spell a special piece whose name has one.
    .map(([piece, score], id) => [id < SPECIAL_PIECES ? `special ${piece}` : piece, score]);
  if (vocab.length !== vocabulary.length)
    throw new Error("The adapter's vocabulary repeats a piece, or has one that the base model lacks. Train it again.");
  return JSON.stringify({
    added_tokens: [],
    normalizer,
    pre_tokenizer,
    post_processor: null,
    decoder: null,
    model: { ...model, vocab },
  });
}
