import type { Instant, PullRef } from '@/lib/core/types/conversation';
import type { Embedding } from '@/lib/features/radar/engine/classifier/heads';

export type PullId = Pick<PullRef, 'repository' | 'id'>;

/** What the encoder has made of a pull request's comments. */
export interface StoredEmbeddings extends PullId {
  encoderId: string;
  /** The key is a hash of the encoder's id and its input. */
  embeddings: Map<string, Embedding>;
}

/**
 * `files`: they are missing or damaged. `unsupported`: the browser lacks WebAssembly or its SIMD instructions.
 * `stopped`: the encoder crashed, hung or gave an error.
 */
export type FailureCause = 'files' | 'unsupported' | 'memory' | 'stopped';

/** How well the encoder has been running. A new build of it starts with a clean record. */
export interface EncoderJobState {
  encoderId: string;
  /** How often in a row the encoder was started and never answered. A crash can take the whole extension with it. */
  unansweredStarts: number;
  /** The failures since the encoder last finished its work. Each lengthens the wait for the next try. */
  failureCount: number;
  /** While this is set, the n-gram model serves alone. */
  failure?: EncoderFailure;
}

export interface EncoderFailure {
  cause: FailureCause;
  retryAt: Instant;
}

export type EncoderStatus = { state: 'working' | 'not-built' } | ({ state: 'failed' } & EncoderFailure);

/** The Worker's reply to one input. It has plain arrays, since Chrome passes messages on as JSON. */
export type EncoderReply = { sentences: number[][]; unknownShare: number } | { failed: FailureCause };
