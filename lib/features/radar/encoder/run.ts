// Runs the encoder for the background worker. A failure is recorded and never thrown: the n-gram model then serves alone.
import { logError } from '@/lib/core/log/log';
import { withKeepAlive } from '@/lib/core/utils/keep-alive';
import type { Embedding } from '@/lib/features/radar/engine/classifier/heads';
import type { Classifier, TextInput } from '@/lib/features/radar/engine/classifier/types';
import { classifierFor } from './classifier';
import { EncoderError, withEncoderSession } from './session';
import { isRetryDue, readEncoderStatus, recordFailure, recordProgress, recordRecovery, recordRetry } from './status';
import { addEmbeddings } from './store';
import type { PullId } from './types';

/** A worker that is stopped loses at most this many runs of the encoder. */
const MAX_UNSAVED_EMBEDDINGS = 4;
const TRIAL_INPUT: TextInput = { position: 'reviewer comment', sentences: ['Does this work?'] };

/** Keeps the encoder loaded between the calls of `runEncoderOn` in the work. It loads nothing by itself. */
export function withEncoderKept(work: () => Promise<void>): Promise<void> {
  return withKeepAlive(() => withEncoderSession(work));
}

/**
 * Has the encoder read all that `judgeWith` asks of its classifier about a cached pull request. Afterwards, judging in
 * the same way with `classifierFor` leaves nothing unread.
 */
export function runEncoderOn(pull: PullId, judgeWith: (classifier: Classifier) => unknown): Promise<void> {
  return withEncoderSession(async (open) => {
    // What the encoder reads in one pass can raise further questions for the next.
    for (;;) {
      const classifier = await classifierFor(pull);
      judgeWith(classifier);
      if (!classifier.unread.size) return;
      for (const queue = [...classifier.unread]; queue.length; ) {
        const embed = await open();
        const added = new Map<string, Embedding>();
        for (const [key, input] of queue.splice(0, MAX_UNSAVED_EMBEDDINGS)) added.set(key, await embed(input));
        await recordProgress();
        if (!(await addEmbeddings(pull, added))) return;
      }
    }
  }).catch(recordError);
}

/** Tries a failed encoder again, if its wait is over. No verdict waits for it until it has given an answer. */
export async function retryEncoderIfDue(): Promise<void> {
  const status = await readEncoderStatus();
  if (status.state !== 'failed' || !isRetryDue(status, Date.now())) return;
  await recordRetry(status.cause);
  await withEncoderSession(async (open) => (await open())(TRIAL_INPUT)).then(recordRecovery, recordError);
}

function recordError(error: unknown): Promise<void> {
  if (error instanceof EncoderError) return recordFailure(error.cause);
  logError(error);
  return recordFailure('stopped');
}
