import * as v from 'valibot';
import type { Credential } from '../model/reader';
import { ForgeFailure } from './failure';
import { watchPace } from './pace';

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
  const pace = watchPace();
  return async (url, init) => {
    if (new URL(url).origin !== new URL(apiUrl).origin)
      throw new ForgeFailure({ cause: 'unreadable', detail: 'A link led to another host' });
    pace.beforeRequest();
    const answer = await fetchWhole(url, { ...init, credentials, cache: 'no-store', redirect: 'manual' });
    pace.afterAnswer(answer?.response ?? null);
    if (!answer) throw new ForgeFailure({ cause: 'cut-off' });
    const { response, text } = answer;
    // A redirect that was not followed has no body, and no status to build a response with.
    if (response.type === 'opaqueredirect') return response;
    return new Response((browserSignIn ? text : withoutToken(text, token)) || null, response);
  };
}

/** A server can repeat the token in its answer, parts of which are stored and shown. */
function withoutToken(text: string, token: string): string {
  return text.replaceAll(token, '[token]').replaceAll(btoa(`:${token}`), '[token]');
}

/** Null if the connection hung, or broke in the middle of the answer. */
async function fetchWhole(url: string, init: RequestInit): Promise<{ response: Response; text: string } | null> {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  let response: Response | undefined;
  try {
    response = await fetch(url, { ...init, signal });
    // Read to its end here, since the clients would take half an answer for an empty one.
    return { response, text: await response.text() };
  } catch {
    if (response || signal.aborted) return null;
    throw new ForgeFailure({ cause: 'offline' });
  }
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
