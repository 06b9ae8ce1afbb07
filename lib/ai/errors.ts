import * as v from 'valibot';
import type { ModelFailure } from '../model/ai';

const Words = v.fallback(v.string(), '');

/** Both vendors' errors, in a response or inside a stream. */
const ErrorBody = v.object({
  error: v.object({
    type: Words,
    code: Words,
    message: Words,
    details: v.fallback(v.object({ error_code: Words }), { error_code: '' }),
  }),
});

const SPENT_CODE = /spend_limit|usage_limit|insufficient_quota|credit_balance|billing_error/;
/** Anthropic gives these as a plain bad request, with no code. */
const SPENT_MESSAGE = /^(?:You have reached your specified .*usage limits|Your credit balance is too low)/;

/** Inside a stream there is no status. */
export function failureOf(body: unknown, status?: number): ModelFailure {
  const parsed = v.safeParse(ErrorBody, body);
  const error = parsed.success ? parsed.output.error : undefined;
  const names = [error?.details.error_code, error?.code, error?.type].filter((name) =>
    /^[a-z_]{1,60}$/.test(name ?? ''),
  );
  const code = names[0] ?? (status ? `HTTP ${status}` : undefined);
  return { cause: causeOf(status, names.join(), error?.message ?? '', body !== undefined), ...(code && { code }) };
}

function causeOf(status = 0, names: string, message: string, hasBody: boolean): ModelFailure['cause'] {
  if (status === 402 || SPENT_CODE.test(names) || SPENT_MESSAGE.test(message)) return 'spend-limit';
  // Ollama's answer to an extension, and a setting of an Anthropic organisation.
  if ((status === 403 && !hasBody) || message.startsWith('CORS requests')) return 'origin-refused';
  // A wrong address gives 404 too.
  if (names.includes('model_not_found') || (status === 404 && /model/i.test(message))) return 'unknown-model';
  if (status === 401 || status === 403) return 'key-rejected';
  if (status === 429 || names.includes('rate_limit')) return 'rate-limited';
  if (status === 408 || status === 504) return 'timed-out';
  if (status >= 500 || /overloaded|api_error|server_error/.test(names)) return 'overloaded';
  return 'rejected';
}
