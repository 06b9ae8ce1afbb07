// The classifier of a build that has the encoder. The n-gram model answers first, and the encoder has the last word.
import type { Embedding, Heads } from './heads';
import { type Classifier, COMMITMENT_TAGS, SENTENCE_TAGS, type TextInput } from './types';

/** On an English comment, the encoder is not run to confirm a "no" that the n-gram model is this sure of. */
const CERTAINLY_NOT = 0.003;
/** The two models err on different comments, so the n-gram model keeps this share of the say. */
const NGRAM_WEIGHT = 0.4;
/** The encoder vouches for a comment unless more than this share of its tokens are unknown to it. */
const MAX_UNKNOWN_SHARE = 0.25;

/** What the encoder's layers give for a comment. */
export interface EncoderOutput {
  sentences: Float32Array[];
  unknownShare: number;
}

export function embeddingFrom(heads: Heads, { sentences, unknownShare }: EncoderOutput): Embedding {
  return heads.embed(sentences, unknownShare <= MAX_UNKNOWN_SHARE);
}

/** Two inputs with the same key have the same embedding. */
export function keyOf({ position, sentences }: TextInput): string {
  return [position, ...sentences].join('\n');
}

export interface CombinedClassifier extends Classifier {
  /**
   * The comments, by `keyOf`, that the encoder has yet to read. Until it has, the n-gram model answers for them. Reading
   * them can raise further questions, so a verdict is final only when judging it has left this empty.
   */
  unread: Map<string, TextInput>;
}

function logit(probability: number): number {
  const bounded = Math.min(Math.max(probability, 1e-4), 1 - 1e-4);
  return Math.log(bounded / (1 - bounded));
}

function blend(byNgrams: number, byEncoder: number): number {
  return 1 / (1 + Math.exp(-(NGRAM_WEIGHT * logit(byNgrams) + (1 - NGRAM_WEIGHT) * logit(byEncoder))));
}

/** `embeddingOf` gives what the encoder has already made of a comment, by its key. */
export function combinedClassifier(
  ngram: Classifier,
  heads: Heads,
  embeddingOf: (key: string) => Embedding | undefined,
): CombinedClassifier {
  const unread = new Map<string, TextInput>();
  const encoder = heads.classifierOver((input) => embeddingOf(keyOf(input)) as Embedding);

  /** Whether the encoder has read all of these comments. Those that it has not are noted. */
  function areRead(...inputs: (TextInput | undefined)[]): boolean {
    const missing = inputs.filter((each): each is TextInput => !!each?.sentences.length && !embeddingOf(keyOf(each)));
    for (const input of missing) unread.set(keyOf(input), input);
    return !missing.length;
  }

  function answer(ask: (classifier: Classifier) => number, ...inputs: (TextInput | undefined)[]): number {
    const byNgrams = ask(ngram);
    const isEnglish = inputs.every((input) => !input || ngram.canRead(input));
    if ((isEnglish && byNgrams < CERTAINLY_NOT) || !areRead(...inputs)) return byNgrams;
    return blend(byNgrams, ask(encoder));
  }

  return {
    unread,
    instant: ngram,
    tagSentences(comment) {
      const byNgrams = ngram.tagSentences(comment);
      if (!areRead(comment)) return byNgrams;
      return encoder.tagSentences(comment).map((tags, at) => {
        for (const tag of SENTENCE_TAGS) tags[tag] = blend(byNgrams[at]?.[tag] ?? tags[tag], tags[tag]);
        return tags;
      });
    },
    tagCommitments(comment) {
      const byNgrams = ngram.tagCommitments(comment);
      if (!areRead(comment)) return byNgrams;
      return encoder.tagCommitments(comment).map((tags, at) => {
        for (const tag of COMMITMENT_TAGS) tags[tag] = blend(byNgrams[at]?.[tag] ?? tags[tag], tags[tag]);
        return tags;
      });
    },
    tagComment: (comment) => ({
      stall: answer((each) => each.tagComment(comment).stall, comment),
      automatic: answer((each) => each.tagComment(comment).automatic, comment),
    }),
    asksViewer: (comment, previous, facts) =>
      answer((each) => each.asksViewer(comment, previous, facts), comment, previous),
    closes: (request, response, facts) => answer((each) => each.closes(request, response, facts), request, response),
    canRead: (comment) => ngram.canRead(comment) || (areRead(comment) && encoder.canRead(comment)),
  };
}
