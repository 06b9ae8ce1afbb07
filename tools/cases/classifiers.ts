// The engine's classifiers, for scripts and tests.
import { readFileSync } from 'node:fs';
import { combinedClassifier, embeddingFrom } from '@/lib/features/radar/engine/classifier/combined';
import { type Embedding, headsOf } from '@/lib/features/radar/engine/classifier/heads';
import { ngramClassifierOf } from '@/lib/features/radar/engine/classifier/ngram';
import { parseTensors } from '@/lib/features/radar/engine/classifier/tensors';
import type { Classifier } from '@/lib/features/radar/engine/classifier/types';

/** Runs some of the engine with a classifier, and gives its final result. */
export type Judging = <Result>(work: (classifier: Classifier) => Result) => Promise<Result>;

export function readModel(name: string): Uint8Array {
  return readFileSync(new URL(`../../models/${name}.safetensors`, import.meta.url));
}

export const NGRAM: Classifier = ngramClassifierOf(readModel('ngram'));

export const withNgrams: Judging = async (work) => work(NGRAM);

/** Judges as the extension does: the work is repeated until the encoder has read all that it depends on. */
export async function withEncoder(): Promise<Judging> {
  const { loadEncoderInNode } = await import('@/tools/encoder/load');
  const encoder = await loadEncoderInNode();
  const heads = headsOf(parseTensors(readModel('encoder-heads')));
  const embeddings = new Map<string, Embedding>();
  return async (work) => {
    for (;;) {
      const classifier = combinedClassifier(NGRAM, heads, (key) => embeddings.get(key));
      const result = work(classifier);
      if (!classifier.unread.size) return result;
      for (const [key, input] of classifier.unread)
        embeddings.set(key, embeddingFrom(heads, await encoder.embed(input)));
    }
  };
}
