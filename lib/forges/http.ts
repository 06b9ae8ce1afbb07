import * as v from 'valibot';
import type { Credential } from '../model/reader';
import { ForgeFailure } from './failure';

/** Chrome stops a worker whose request has had no answer for 30 seconds. */
const TIMEOUT_MS = 25_000;

/** A header cannot carry other characters, and the browser would report that as a network fault. */
const TOKEN = /^[\w.-]{20,255}$/;

/**
 * The one way to a forge: its own origin only, with no cache, and no redirects to carry the token off. Cookies go only
 * with an account that the user has set to the browser's sign-in.
 */
export function fetchAs(
  { token, browserSignIn }: Credential,
  apiUrl: string,
): (url: string, init?: RequestInit) => Promise<Response> {
  if (!browserSignIn && !TOKEN.test(token)) throw new ForgeFailure({ cause: 'token-malformed' });
  const credentials = browserSignIn ? 'include' : 'omit';
  return async (url, init) => {
    if (new URL(url).origin !== new URL(apiUrl).origin)
      throw new ForgeFailure({ cause: 'unreadable', detail: 'A link led to another host' });
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    try {
      return await fetch(url, { ...init, credentials, cache: 'no-store', redirect: 'manual', signal });
    } catch {
      throw new ForgeFailure({ cause: signal.aborted ? 'timed-out' : 'offline' });
    }
  };
}

/** An answer of the wrong shape is a failure, never an empty result. */
export function parseAnswer<S extends v.GenericSchema>(schema: S, answer: unknown): v.InferOutput<S> {
  const parsed = v.safeParse(schema, answer);
  if (parsed.success) return parsed.output;
  const path = v.getDotPath(parsed.issues[0]);
  throw new ForgeFailure({ cause: 'unreadable', ...(path && { detail: `No usable value for ${path}` }) });
}

/** An ISO 8601 time, as an instant. */
export const Time = v.pipe(v.string(), v.transform(Date.parse), v.number());

export const Flag = v.nullish(v.boolean(), false);
