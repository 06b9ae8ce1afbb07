// The n-gram model's head for promises and reports. training/classifiers/commitments.py fits it.
import { byName, sigmoid } from './heads';
import type { Tensors } from './tensors';
import { type Classifier, COMMITMENT_TAGS } from './types';
import { ngramsByWord, ngramsOf, wordsOf } from './words';

const WINDOW_WORDS = 4;
/** The higher this is, the closer the windows' pooled score is to that of the best one. */
const POOLING_SHARPNESS = 2;

function sumOf(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0);
}

/** A soft maximum over every run of `WINDOW_WORDS` words. A shorter sentence is one run. */
function bestWindowOf(wordScores: number[]): number {
  const length = Math.max(1, wordScores.length - WINDOW_WORDS + 1);
  const windows = Array.from({ length }, (_, at) => sumOf(wordScores.slice(at, at + WINDOW_WORDS)));
  return Math.log(sumOf(windows.map((score) => Math.exp(POOLING_SHARPNESS * score)))) / POOLING_SHARPNESS;
}

/** A sentence is scored as a whole and by its best few words, since a long one would otherwise drown its "I'll fix it". */
export function commitmentTaggerOf(tensors: Tensors, rows: Map<string, number>): Classifier['tagCommitments'] {
  const sentenceWeights = tensors.floats('commitment_ngrams.weight');
  const windowWeights = tensors.floats('commitment_windows.weight');
  const biases = tensors.floats('commitment_ngrams.bias');
  const rowsOf = (ngrams: string[]): number[] => ngrams.flatMap((ngram) => rows.get(ngram) ?? []);

  return ({ position, sentences }) =>
    sentences.map((sentence) => {
      const words = wordsOf(sentence);
      const whole = rowsOf([`[${position}]`, ...ngramsOf(words)]);
      const byWord = ngramsByWord(words).map(rowsOf);
      const probabilities = biases.map((bias, tag, { length }) => {
        const scoreOf = (known: number[], weights: Float32Array): number =>
          known.reduce((sum, row) => sum + (weights[row * length + tag] as number), 0);
        const best = bestWindowOf(byWord.map((known) => scoreOf(known, windowWeights)));
        return sigmoid(bias + scoreOf(whole, sentenceWeights) + best);
      });
      return byName(COMMITMENT_TAGS, probabilities);
    });
}
