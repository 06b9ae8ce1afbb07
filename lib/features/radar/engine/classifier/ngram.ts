// The n-gram classifier. A sentence's vector is the sum of a learned vector for each of its n-grams.
import * as v from 'valibot';
import { type Embedding, headsOf } from './heads';
import { commitmentTaggerOf } from './ngram-commitments';
import { parseTensors } from './tensors';
import type { Classifier, TextInput } from './types';
import { ngramsOf, wordsOf } from './words';

/** The model has seen little of any other language, so it vouches only for a comment with this share of English words. */
const MIN_ENGLISH_SHARE = 0.6;

/** The n-grams are separated by tabs, and the first `englishNgrams` of them are English. */
const Metadata = v.object({ ngrams: v.string(), englishNgrams: v.number(), scale: v.number() });

/** Makes the classifier from the contents of `models/ngram.safetensors`. */
export function ngramClassifierOf(file: Uint8Array): Classifier {
  const tensors = parseTensors(file);
  const { ngrams, englishNgrams, scale } = v.parse(Metadata, tensors.metadata);
  const rows = new Map<string, number>();
  for (const ngram of ngrams.split('\t')) rows.set(ngram, rows.size);
  const table = tensors.bytes('embeddings');
  const width = table.length / rows.size;
  const heads = headsOf(tensors);

  function rowsOf(position: string, words: string[]): number[] {
    return [`[${position}]`, ...ngramsOf(words)].map((ngram) => rows.get(ngram)).filter((row) => row !== undefined);
  }

  function vectorOf(known: number[]): Float32Array {
    const sum = new Float32Array(width);
    for (const row of known)
      for (let at = 0; at < width; at++) sum[at] = (sum[at] as number) + (table[row * width + at] as number);
    const factor = scale / Math.sqrt(known.length || 1);
    return sum.map((value) => value * factor);
  }

  function isEnglish(sentences: string[][]): boolean {
    // Role names and other stand-ins are in every language's comments, but are too few to tip the balance.
    const words = sentences.flat().filter((word) => /^\p{L}/u.test(word));
    const english = words.filter((word) => (rows.get(word) ?? englishNgrams) < englishNgrams);
    return english.length >= words.length * MIN_ENGLISH_SHARE;
  }

  const embeddings = new WeakMap<TextInput, Embedding>();
  const classifier = heads.classifierOver((input) => {
    let embedding = embeddings.get(input);
    if (!embedding) {
      const sentences = input.sentences.map(wordsOf);
      const vectors = sentences.map((words) => vectorOf(rowsOf(input.position, words)));
      embedding = heads.embed(vectors, isEnglish(sentences));
      embeddings.set(input, embedding);
    }
    return embedding;
  });
  return { ...classifier, tagCommitments: commitmentTaggerOf(tensors, rows) };
}
