// Records whether the encoder works, so that nothing waits for one that does not, and a crash does not repeat for ever.
import { database } from '@/lib/core/database/database';
import { readJobState } from '@/lib/core/database/job-state';
import { DAY, MINUTE } from '@/lib/core/utils/time';
import type { EncoderFailure, EncoderJobState, EncoderStatus, FailureCause } from './types';

/** A hash of the encoder's files, put in by the build. It is null in a build that has no encoder. */
declare const ENCODER_ID: string | null;

const MAX_UNANSWERED_STARTS = 3;
const MIN_RETRY_DELAY_MS = 15 * MINUTE;
const MAX_RETRY_DELAY_MS = DAY;

function currentState(stored: EncoderJobState | undefined): EncoderJobState {
  return stored?.encoderId === ENCODER_ID
    ? stored
    : { encoderId: ENCODER_ID ?? '', unansweredStarts: 0, failureCount: 0 };
}

export async function readEncoderStatus(): Promise<EncoderStatus> {
  if (!ENCODER_ID) return { state: 'not-built' };
  const { failure } = currentState(await readJobState('encoder'));
  return failure ? { state: 'failed', ...failure } : { state: 'working' };
}

/** The id of the encoder that verdicts wait for, or null while the n-gram model serves alone. */
export async function readWorkingEncoderId(): Promise<string | null> {
  return (await readEncoderStatus()).state === 'working' ? ENCODER_ID : null;
}

async function changeState(change: (state: EncoderJobState) => Partial<EncoderJobState>): Promise<void> {
  const tx = (await database()).transaction(['accounts', 'bookmarks'], 'readwrite');
  const jobStates = tx.objectStore('bookmarks');
  const state = currentState((await jobStates.get('encoder')) as EncoderJobState | undefined);
  // A run that was under way when everything was erased must leave nothing behind.
  if (await tx.objectStore('accounts').count()) await jobStates.put({ ...state, ...change(state) }, 'encoder');
  await tx.done;
}

function failedOnceMore({ failureCount }: EncoderJobState, cause: FailureCause): Partial<EncoderJobState> {
  const delay = Math.min(MIN_RETRY_DELAY_MS * 2 ** failureCount, MAX_RETRY_DELAY_MS);
  return { failure: { cause, retryAt: Date.now() + delay }, failureCount: failureCount + 1, unansweredStarts: 0 };
}

export function recordFailure(cause: FailureCause): Promise<void> {
  return changeState((state) =>
    state.failure ? { failure: { ...state.failure, cause } } : failedOnceMore(state, cause),
  );
}

/** Counts a start of the encoder before it can crash, and returns false if it has crashed too often to be started. */
export async function recordStart(): Promise<boolean> {
  const { unansweredStarts } = currentState(await readJobState('encoder'));
  await changeState(() => ({ unansweredStarts: unansweredStarts + 1 }));
  return unansweredStarts < MAX_UNANSWERED_STARTS;
}

export function recordProgress(): Promise<void> {
  return changeState(() => ({ unansweredStarts: 0 }));
}

export function recordFinish(): Promise<void> {
  return changeState(({ failure }) => (failure ? {} : { failureCount: 0 }));
}

/** A time too far ahead is due as well, since the clock has then been set back. */
export function isRetryDue({ retryAt }: EncoderFailure, now: number): boolean {
  return retryAt <= now || retryAt > now + MAX_RETRY_DELAY_MS;
}

/** Counts a retry as failed in advance, since it may crash before it can say so. */
export function recordRetry(cause: FailureCause): Promise<void> {
  return changeState((state) => failedOnceMore(state, cause));
}

export function recordRecovery(): Promise<void> {
  return changeState(() => ({ failure: undefined, unansweredStarts: 0 }));
}

/** Has the next scan try the encoder again. */
export function makeRetryDue(): Promise<void> {
  return changeState(({ failure }) => ({ failure: failure && { ...failure, retryAt: Date.now() } }));
}
