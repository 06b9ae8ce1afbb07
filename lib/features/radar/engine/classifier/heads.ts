// The layers that both classifiers put on top of their sentence vectors. training/classifiers/heads.py trains them.
import type { Tensors } from './tensors';
import { type Classifier, COMMENT_TAGS, COMMITMENT_TAGS, type Facts, SENTENCE_TAGS, type TextInput } from './types';

/** All that the heads need to know about one comment. It can be stored, and does not depend on any other comment. */
export interface Embedding {
  /** The comment as a whole, as the heads for pairs of comments get it. */
  vector: Float32Array;
  /** The mean of the sentence vectors, with a length of one, for comparing what two comments are about. */
  topic: Float32Array;
  /** For each sentence, the probabilities of `SENTENCE_TAGS`. */
  sentenceTags: Float32Array[];
  /** The same for `COMMITMENT_TAGS`. It is empty where the weights have no layers for them. */
  commitmentTags: Float32Array[];
  commentTags: Float32Array;
  /** The model knows enough of the comment's words. */
  isReadable: boolean;
}

export interface Heads {
  embed(sentences: Float32Array[], isReadable: boolean): Embedding;
  /** Makes a classifier from a source of embeddings. */
  classifierOver(embeddingOf: (input: TextInput) => Embedding): Classifier;
}

type Layer = (input: ArrayLike<number>) => Float32Array;

const relu = (value: number): number => Math.max(0, value);
export const sigmoid = (value: number): number => 1 / (1 + Math.exp(-value));

function layerOf(tensors: Tensors, name: string, activate: (value: number) => number): Layer {
  const [weights, bias] = [tensors.floats(`${name}.weight`), tensors.floats(`${name}.bias`)];
  const width = bias.length;
  return (input) => {
    if (input.length * width !== weights.length)
      throw new Error(
        `The weights of "${name}" were trained for other inputs. Train them again: see training/README.md.`,
      );
    const output = bias.slice();
    for (let from = 0; from < input.length; from++) {
      const value = input[from];
      if (!value) continue;
      for (let to = 0; to < width; to++)
        output[to] = (output[to] as number) + value * (weights[from * width + to] as number);
    }
    for (let to = 0; to < width; to++) output[to] = activate(output[to] as number);
    return output;
  };
}

function meanOf(rows: Float32Array[], width: number): Float32Array {
  const mean = new Float32Array(width);
  for (const row of rows)
    for (let at = 0; at < width; at++) mean[at] = (mean[at] as number) + (row[at] as number) / rows.length;
  return mean;
}

function maximumOf(rows: Float32Array[], width: number): Float32Array {
  const maximum = new Float32Array(width);
  for (const row of rows)
    for (let at = 0; at < width; at++) maximum[at] = Math.max(maximum[at] as number, row[at] as number);
  return maximum;
}

function joined(...parts: ArrayLike<number>[]): Float32Array {
  const whole = new Float32Array(parts.reduce((length, part) => length + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

function dot(one: Float32Array, other: Float32Array): number {
  return one.reduce((sum, value, at) => sum + value * (other[at] as number), 0);
}

export function byName<Name extends string>(names: readonly Name[], values: Float32Array): Record<Name, number> {
  return Object.fromEntries(names.map((name, at) => [name, values[at] ?? 0])) as Record<Name, number>;
}

export function headsOf(tensors: Tensors): Heads {
  const [inputWidth = 0, width = 0] = tensors.shapeOf('sentence.weight');
  const sentenceLayer = layerOf(tensors, 'sentence', relu);
  const sentenceTagLayer = layerOf(tensors, 'sentence_tags', sigmoid);
  const commentLayer = layerOf(tensors, 'comment', Math.tanh);
  const commentTagLayer = layerOf(tensors, 'comment_tags', sigmoid);
  // The n-gram model tags commitments straight from its n-grams.
  const commitmentLayers = tensors.has('commitment.weight') && {
    hidden: layerOf(tensors, 'commitment', relu),
    output: layerOf(tensors, 'commitment_tags', sigmoid),
  };
  const noWords: Embedding = {
    vector: new Float32Array(width / 2),
    topic: new Float32Array(inputWidth),
    sentenceTags: [],
    commitmentTags: [],
    commentTags: new Float32Array(COMMENT_TAGS.length),
    isReadable: true,
  };

  function pairHead(name: string): (one: Embedding, other: Embedding, facts: Facts) => number {
    const first = layerOf(tensors, `${name}.first`, relu);
    const second = layerOf(tensors, `${name}.second`, relu);
    const output = layerOf(tensors, `${name}.output`, sigmoid);
    return (one, other, facts) => {
      const input = joined(one.vector, other.vector, [dot(one.topic, other.topic)], Object.values(facts).map(Number));
      return output(second(first(input)))[0] ?? 0;
    };
  }
  const [requestHead, responseHead] = [pairHead('request'), pairHead('response')];

  return {
    embed(vectors, isReadable) {
      const sentences = vectors.map(sentenceLayer);
      const pooled = joined(maximumOf(sentences, width), meanOf(sentences, width));
      const topic = meanOf(vectors, inputWidth);
      const length = Math.sqrt(dot(topic, topic)) || 1;
      return {
        vector: commentLayer(pooled),
        topic: topic.map((value) => value / length),
        sentenceTags: sentences.map(sentenceTagLayer),
        commitmentTags: commitmentLayers ? vectors.map(commitmentLayers.hidden).map(commitmentLayers.output) : [],
        commentTags: commentTagLayer(pooled),
        isReadable,
      };
    },
    classifierOver(embeddingOf) {
      const read = (input: TextInput | undefined): Embedding =>
        input?.sentences.length ? embeddingOf(input) : noWords;
      return {
        tagSentences: (comment) => read(comment).sentenceTags.map((tags) => byName(SENTENCE_TAGS, tags)),
        tagCommitments: (comment) => read(comment).commitmentTags.map((tags) => byName(COMMITMENT_TAGS, tags)),
        tagComment: (comment) => byName(COMMENT_TAGS, read(comment).commentTags),
        asksViewer: (comment, previous, facts) => requestHead(read(comment), read(previous), facts),
        closes: (request, response, facts) => responseHead(read(request), read(response), facts),
        canRead: (comment) => read(comment).isReadable,
      };
    },
  };
}
