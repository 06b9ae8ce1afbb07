import { EventSourceParserStream } from 'eventsource-parser/stream';
import * as v from 'valibot';
import { failureOf } from './errors';
import type { Fetch, Piece, Question } from './provider';
import { completionsUrl } from './server';

const Words = v.nullish(v.string());
const Count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));

const Chunk = v.object({
  choices: v.nullish(
    v.array(v.object({ delta: v.nullish(v.object({ content: Words, refusal: Words })), finish_reason: Words })),
  ),
  usage: v.fallback(v.nullish(v.object({ prompt_tokens: Count, completion_tokens: Count })), null),
  error: v.optional(v.unknown()),
});

const ENDINGS = new Map<string, Piece['ending']>([
  ['length', { cause: 'cut-off', code: 'length' }],
  ['content_filter', { cause: 'refusal', code: 'content_filter' }],
]);

export async function* stream({ settings, key, prompt }: Question, fetch: Fetch): AsyncIterable<Piece> {
  const url = completionsUrl(settings.baseUrl);
  // OpenAI's newer models refuse the old name, which is the only one that Ollama heeds.
  const limit = new URL(url).hostname === 'api.openai.com' ? 'max_completion_tokens' : 'max_tokens';
  const { body, headers } = await fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) },
    body: JSON.stringify({
      model: settings.model,
      messages: [
        { role: 'system', content: prompt.system },
        { role: 'user', content: prompt.user },
      ],
      [limit]: prompt.maxTokens,
      response_format: { type: 'json_schema', json_schema: { name: 'answer', schema: prompt.schema } },
      stream: true,
      stream_options: { include_usage: true },
    }),
  });
  if (!body || !headers.get('content-type')?.startsWith('text/event-stream')) {
    return yield { ending: { cause: 'rejected', code: 'not a stream' } };
  }
  const events = body.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream()).getReader();
  for (let next = await events.read(); !next.done && next.value.data !== '[DONE]'; next = await events.read()) {
    if (next.value.data) yield pieceOf(v.parse(Chunk, JSON.parse(next.value.data)));
  }
}

function pieceOf({ choices, usage, error }: v.InferOutput<typeof Chunk>): Piece {
  if (error) return { ending: failureOf({ error }) };
  const { delta, finish_reason: reason } = choices?.[0] ?? {};
  return {
    text: delta?.content ?? '',
    ...(usage && { tokens: { inputTokens: usage.prompt_tokens, outputTokens: usage.completion_tokens } }),
    // Servers have many words for a natural end, and the answer is checked anyway.
    ...(reason && { ending: ENDINGS.get(reason) ?? 'complete' }),
    ...(delta?.refusal && { ending: { cause: 'refusal' } }),
  };
}
