import { encodeGraph } from './graph';
import { quantise } from './matrix';
import { cutTokenizer } from './tokenizer';
import { mergeWeights } from './weights';

interface Sources {
  weights: Uint8Array;
  tokenizer: Uint8Array;
  adapter: Uint8Array;
}

/** Each number still takes a byte, but the archive compresses the unused bits away, which saves 6 MB. */
const WORD_BITS = 6;

/** Turns the base model and the adapter into the files that `loadEncoder` reads. The same sources give the same bytes. */
export function convert(sources: Sources): Record<string, Uint8Array | string> {
  const weights = mergeWeights(sources.weights, sources.adapter);
  const words = quantise(weights.words, WORD_BITS);
  return {
    'tokenizer.json': cutTokenizer(sources.tokenizer, weights.vocabulary),
    'embeddings.bin': new Uint8Array(words.values.buffer),
    ...encodeGraph(weights, words.scales),
  };
}
