import { type GuardOptions, guardedFetch } from '@/lib/core/security/guarded-fetch';
import { parseRetryAfter } from '@/lib/core/utils/retry-after';
import { isLocal, serverUrlOf } from './address';
import { BadRequestError, toLlmFailure } from './errors';
import type { SendRequest } from './provider';
import type { LlmFailure, LlmSettings } from './types';

/** A call is aborted once the server has sent nothing for this long. */
const STALL_TIMEOUT_MS = 120_000;
/** A server on this computer can be silent for minutes, while it loads the LLM and reads the prompt. */
const LOCAL_STALL_TIMEOUT_MS = 600_000;
const MAX_RETRY_DELAY_MS = 5000;
const DEFAULT_RETRY_DELAY_MS = 1000;
/** Anthropic's own HTTP status for an overloaded API. */
const OVERLOADED_STATUS = 529;

/** Sends the requests of one LLM call. Its fields are updated to describe the outcome of the latest request. */
export interface Connection {
  send: SendRequest;
  /** The LLM may have started to work on the request. */
  mayBeBilled: boolean;
  /** Why the request itself failed, if it did. */
  failure?: LlmFailure;
  /** Set if the server turned the request away, but may accept it after this delay. */
  retryDelayMs?: number;
  close(): void;
}

export function openConnection(settings: LlmSettings, cancelSignal?: AbortSignal): Connection {
  const guard: GuardOptions = { service: 'model', serverUrl: serverUrlOf(settings), hasOwnTimeout: true };
  const controller = new AbortController();
  let stallTimer: ReturnType<typeof setTimeout> | undefined;

  function abortWith(cause: LlmFailure['cause']): void {
    connection.failure ??= { cause };
    controller.abort();
  }
  const cancel = (): void => abortWith('cancelled');
  function restartStallTimer(): void {
    clearTimeout(stallTimer);
    if (!controller.signal.aborted)
      stallTimer = setTimeout(abortWith, isLocal(settings) ? LOCAL_STALL_TIMEOUT_MS : STALL_TIMEOUT_MS, 'timed-out');
  }

  async function sendGuarded(url: string, init: RequestInit): Promise<Response> {
    if (cancelSignal?.aborted) connection.failure = { cause: 'cancelled' };
    controller.signal.throwIfAborted();
    restartStallTimer();
    Object.assign(connection, { mayBeBilled: true, failure: undefined });
    try {
      return await guardedFetch(url, { ...init, signal: controller.signal }, guard);
    } catch (error) {
      if (!connection.failure) Object.assign(connection, { mayBeBilled: false, failure: { cause: 'offline' } });
      throw error;
    }
  }

  const connection: Connection = {
    mayBeBilled: false,
    async send(url, init) {
      const response = await sendGuarded(url, init);
      if (!response.ok) {
        const body: unknown = await response.json().catch(() => undefined);
        Object.assign(connection, readErrorResponse(response, body));
        const isBadRequest = [400, 422].includes(response.status) && connection.failure?.cause === 'rejected';
        throw isBadRequest ? new BadRequestError(body) : new Error('The server did not take the request.');
      }
      // Any byte restarts the stall timer, even a ping that the provider skips.
      const stallWatcher = new TransformStream<Uint8Array, Uint8Array>({
        transform(bytes, stream) {
          restartStallTimer();
          stream.enqueue(bytes);
        },
      });
      return new Response(response.body?.pipeThrough(stallWatcher), { headers: response.headers });
    },
    close() {
      clearTimeout(stallTimer);
      cancelSignal?.removeEventListener('abort', cancel);
      controller.abort();
    },
  };
  if (cancelSignal?.aborted) cancel();
  cancelSignal?.addEventListener('abort', cancel);
  return connection;
}

function readErrorResponse(
  { status, headers }: Response,
  body: unknown,
): Pick<Connection, 'mayBeBilled' | 'failure' | 'retryDelayMs'> {
  // A browser gives a redirect the status 0.
  if (status < 400) return { mayBeBilled: false, failure: { cause: 'rejected', code: 'redirect' } };
  const failure = toLlmFailure(body, status);
  const isBusy = status === 503 || status === OVERLOADED_STATUS;
  const [retryAfter, now] = [headers.get('retry-after'), Date.now()];
  const retryDelayMs =
    isBusy && !retryAfter ? DEFAULT_RETRY_DELAY_MS : Math.max(parseRetryAfter(retryAfter, now) - now, 0);
  const mayRetry = (isBusy || failure.cause === 'rate-limited') && retryDelayMs <= MAX_RETRY_DELAY_MS;
  // After a gateway's time-out, the LLM may still be working.
  return { mayBeBilled: status === 504, failure, ...(mayRetry && { retryDelayMs }) };
}
