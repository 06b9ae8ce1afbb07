import * as v from 'valibot';
import { ForgeFailure } from './failure';

/** Chrome stops a worker whose request has had no answer for 30 seconds. */
const TIMEOUT_MS = 25_000;

/** The one way to a forge: its own origin only, with no cookies, no cache and no redirects to carry the token off. */
export function fetchFrom(origin: string): (url: string, init?: RequestInit) => Promise<Response> {
  return async (url, init) => {
    if (new URL(url).origin !== origin)
      throw new ForgeFailure({ cause: 'unreadable', detail: 'A link led to another host' });
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    try {
      return await fetch(url, { ...init, credentials: 'omit', cache: 'no-store', redirect: 'manual', signal });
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
