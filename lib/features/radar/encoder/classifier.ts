import { logError } from '@/lib/core/log/log';
import { type CombinedClassifier, combinedClassifier } from '@/lib/features/radar/engine/classifier/combined';
import { readEncoderStatus, recordFailure } from './status';
import { readEmbeddings } from './store';
import type { PullId } from './types';
import { loadEncoderHeads, loadNgram } from './weights';

declare const ENCODER_ID: string | null;

export interface PullClassifier extends CombinedClassifier {
  /** Null while the n-gram model serves alone. `unread` then stays empty. */
  encoderId: string | null;
}

/**
 * The best classifier for a pull request, from what is stored. It never runs the encoder. Whatever it has judged is
 * provisional if that left anything in `unread`.
 */
export async function classifierFor(pull: PullId): Promise<PullClassifier> {
  const [ngram, { state }] = await Promise.all([loadNgram(), readEncoderStatus()]);
  const heads =
    state !== 'not-built' &&
    (await loadEncoderHeads().catch((error: unknown) => {
      logError(error);
      return recordFailure('files');
    }));
  if (!heads) return { ...ngram, unread: new Map(), encoderId: null };
  const combined = combinedClassifier(ngram, heads, await readEmbeddings(pull));
  // What the encoder read before it failed still counts, so that a failure changes no verdict.
  return state === 'working'
    ? { ...combined, encoderId: ENCODER_ID }
    : { ...combined, unread: new Map(), encoderId: null };
}
