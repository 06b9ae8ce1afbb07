import type { Message, Outcome, ServiceName } from '../model/digest';
import { readChannelSecret } from '../store/channels';
import { readSettings } from '../store/settings';
import { mayPostTo, readDetails, SERVICES, urlOf } from './channels';
import { type Answer, refused, unanswered } from './service';

/** Chrome stops a worker whose request has had no answer for 30 seconds. */
const TIMEOUT_MS = 25_000;

/** Makes one attempt, with no cookies and no redirect to carry the secret off. `id` names the occasion. */
export async function post(name: ServiceName, message: Message, id: string): Promise<Outcome> {
  const service = SERVICES[name];
  const [{ channels }, secret = ''] = await Promise.all([readSettings(), readChannelSecret(name)]);
  // Settings can come from a backup, which has no secrets.
  const { details, mistyped } = readDetails(name, { ...channels[name], secret });
  if (mistyped) return refused(mistyped === 'secret' ? 'no-secret' : 'no-destination');
  const url = urlOf(name, secret);
  if (!(await mayPostTo(url))) return refused('no-permission');
  if (navigator.onLine === false) return refused('offline');

  const body = JSON.stringify(service.body(message, details));
  const headers = {
    'content-type': 'application/json; charset=utf-8',
    ...service.headers?.(secret, await hash(id + body)),
  };
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const answer = await fetch(url, { method: 'POST', headers, body, credentials: 'omit', redirect: 'manual', signal })
    .then(readAnswer)
    .catch(() => undefined);

  // A browser gives a redirect the status 0.
  if (!answer?.status) return unanswered();
  const { ok, status } = answer;
  if (status === 429) return refused('rate-limited');
  const isRefusal = status >= 400 && status < 500 && status !== 408;
  return ok || isRefusal ? service.outcome(answer) : unanswered(`HTTP ${status}`);
}

async function readAnswer(response: Response): Promise<Answer> {
  const json: unknown = await response
    .clone()
    .json()
    .catch(() => undefined);
  return { ok: response.ok, status: response.status, text: (await response.text()).trim(), json };
}

async function hash(text: string): Promise<string> {
  const bytes = new Uint8Array(await crypto.subtle.digest('SHA-256', new TextEncoder().encode(text)));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}
