/** Who wrote a comment, and where. A `note` opens a thread on a line of code. */
export type Position =
  `${'author' | 'reviewer'} ${'note' | 'reply' | 'comment'}` | 'reviewer approval' | 'reviewer objection';

/** One comment as a classifier gets it: its sentences, with people's names turned into roles. */
export interface TextInput {
  position: Position;
  sentences: string[];
}

/** Structural facts by name. */
export type Facts = Record<string, boolean>;

/** What a request can ask for. */
export const REQUEST_KINDS = ['answer', 'change', 'decision', 'review', 'acknowledgement'] as const;

/** What a sentence can do. `training/README.md` defines each tag. */
export const SENTENCE_TAGS = ['asks', ...REQUEST_KINDS, 'blocked', 'done', 'withdrawal', 'optional'] as const;
export type SentenceTag = (typeof SENTENCE_TAGS)[number];

/** What a comment can be as a whole. */
export const COMMENT_TAGS = ['stall', 'automatic'] as const;
export type CommentTag = (typeof COMMENT_TAGS)[number];

/**
 * What a sentence can say about its writer's own work: that they will do something, that this is a review or a test of
 * the pull request, and that they have done something. `promisedReview` means nothing without `promise`.
 */
export const COMMITMENT_TAGS = ['promise', 'promisedReview', 'report'] as const;
export type CommitmentTag = (typeof COMMITMENT_TAGS)[number];

/** Answers the questions that need reading, each with probabilities from 0 to 1. */
export interface Classifier {
  /** For each sentence of a comment, the probability of each tag. */
  tagSentences(comment: TextInput): Record<SentenceTag, number>[];
  /** The same for the tags about the writer's own work, which have heads of their own. */
  tagCommitments(comment: TextInput): Record<CommitmentTag, number>[];
  tagComment(comment: TextInput): Record<CommentTag, number>;
  /** The probability that a comment asks something of the viewer. `previous` is the one before it in its thread. */
  asksViewer(comment: TextInput, previous: TextInput | undefined, facts: Facts): number;
  /** The probability that a later comment closes a request. */
  closes(request: TextInput, response: TextInput, facts: Facts): number;
  /** Whether the classifier knows enough of a comment's language for a "no" from it to be trusted. */
  canRead(comment: TextInput): boolean;
  /** Set on a classifier that is slow to read a comment: a rougher one, for questions that are not worth that. */
  instant?: Classifier;
}
