// One streamed request to Anthropic's Messages API.
import * as v from 'valibot';
import { ANTHROPIC_URL } from './address';
import { toLlmFailure } from './errors';
import { KNOWN_MODELS } from './known-models';
import { type LlmRequest, readEvents, type SendRequest, type StreamUpdate, TokenCount } from './provider';
import { toStrictSchema } from './strict-schema';

const API_VERSION = '2026-10-21';

const STOP_REASONS = new Map<string, StreamUpdate['finish']>([
  ['end_turn', 'complete'],
  ['refusal', { cause: 'refusal' }],
  ['max_tokens', { cause: 'cut-off', code: 'max_tokens' }],
  ['model_context_window_exceeded', { cause: 'cut-off', code: 'model_context_window_exceeded' }],
]);

/** An invalid token count is ignored, so that the answer is kept. The call is then charged at its maximum cost. */
const OptionalCount = v.fallback(v.optional(TokenCount), undefined);
const TokenCounts = v.fallback(v.object({ input_tokens: OptionalCount, output_tokens: OptionalCount }), {});

/** The events that matter here. The others, such as pings and the LLM's thinking, are skipped. */
const StreamEvent = v.variant('type', [
  v.object({ type: v.literal('message_start'), message: v.object({ usage: TokenCounts }) }),
  v.object({
    type: v.literal('content_block_delta'),
    delta: v.object({ type: v.literal('text_delta'), text: v.string() }),
  }),
  v.object({ type: v.literal('message_delta'), delta: v.object({ stop_reason: v.string() }), usage: TokenCounts }),
]);

const JsonOrText = v.union([v.pipe(v.string(), v.parseJson()), v.string()]);

function requestBody({ settings: { model }, prompt }: LlmRequest): object {
  return {
    model,
    max_tokens: prompt.maxTokens,
    system: prompt.system,
    messages: [{ role: 'user', content: prompt.user }],
    output_config: {
      format: { type: 'json_schema', schema: toStrictSchema(prompt.schema, { omitsEnumType: true }) },
      // Low effort limits the LLM's thinking, which is billed and counts against `max_tokens`.
      ...(KNOWN_MODELS.get(model)?.takesEffort && { effort: 'low' }),
    },
    stream: true,
  };
}

export async function* streamAnthropic(request: LlmRequest, send: SendRequest): AsyncIterable<StreamUpdate> {
  const response = await send(`${ANTHROPIC_URL}/v1/messages`, {
    method: 'POST',
    headers: {
      accept: 'application/json',
      'content-type': 'application/json',
      authorization: `Bearer ${request.key}`,
      'anthropic-version': API_VERSION,
      // The API refuses a browser without this header. The key is the user's own, and no web page can read it.
      'anthropic-dangerous-direct-browser-access': 'true',
    },
    body: JSON.stringify(requestBody(request)),
  });
  for await (const { event, data } of readEvents(response)) {
    if (event === 'error') return yield { finish: toLlmFailure(v.parse(JsonOrText, data)) };
    if (!event || event === 'ping') continue;
    const parsed = v.safeParse(StreamEvent, JSON.parse(data));
    if (parsed.success) yield toUpdate(parsed.output);
  }
}

function toUpdate(event: v.InferOutput<typeof StreamEvent>): StreamUpdate {
  if (event.type === 'message_start') return { tokens: { inputTokens: event.message.usage.input_tokens } };
  if (event.type === 'content_block_delta') return { text: event.delta.text };
  const { input_tokens: inputTokens, output_tokens: outputTokens } = event.usage;
  const reason = event.delta.stop_reason;
  return {
    tokens: { outputTokens, ...(inputTokens && { inputTokens }) },
    finish: STOP_REASONS.get(reason) ?? { cause: 'invalid', code: reason },
  };
}
