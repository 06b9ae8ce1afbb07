import * as v from 'valibot';
import browser from 'webextension-polyfill';
import { permissionFor } from '../addresses/servers';
import { type Answer, type Failure, NamedError, refused, unanswered } from './service';

/** Chrome stops a worker whose request has had no answer for 30 seconds. */
const TIMEOUT_MS = 25_000;
const LONGEST_PAUSE_SECONDS = 24 * 60 * 60;

const JsonOrNothing = v.fallback(v.pipe(v.string(), v.parseJson()), undefined);

/** One request, with no cookies and no redirect to carry the secret off. What fails alike everywhere is read here. */
export async function call(url: string, init: RequestInit): Promise<Answer | Failure> {
  if (!(await browser.permissions.contains(permissionFor(url)))) return refused('no-permission');
  if (navigator.onLine === false) return refused('offline');
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  return fetch(url, { ...init, credentials: 'omit', redirect: 'manual', signal })
    .then(readAnswer)
    .catch(() => unanswered());
}

async function readAnswer(response: Response): Promise<Answer | Failure> {
  const { ok, status, headers } = response;
  // A browser gives a redirect the status 0.
  if (!status) return unanswered();
  if (!ok && (status < 400 || status >= 500 || status === 408)) return unanswered(`HTTP ${status}`);
  const text = (await response.text()).trim();
  const json = v.parse(JsonOrNothing, text);
  if (status !== 429) return { ok, status, text, json };
  const seconds = Math.min(Number(headers.get('retry-after')) || 60, LONGEST_PAUSE_SECONDS);
  // Only the name tells a spent quota, which no short pause mends.
  const code = v.is(NamedError, json) ? json.name : undefined;
  return { ...refused('rate-limited', code), retryAt: Date.now() + seconds * 1000 };
}
