import * as v from 'valibot';
import { withKeepAlive } from '@/lib/core/utils/keep-alive';
import { type CallResult, callLlm } from './call';
import { NO_USAGE, usageOf } from './cost';
import { reserveBudget, settleReservation } from './spending';
import type { LlmAnswer, LlmSettings, Prompt, Usage } from './types';

/**
 * Captures the content of a Markdown code block, in which an LLM may wrap its JSON if the server ignores the schema.
 */
const FENCED_BLOCK = /^```[a-z]*(.*)```$/is;

/** Every context window is larger than this, so a lower token count cannot be the result of truncation. */
const MIN_CONTEXT_TOKENS = 2000;
/** Real text averages fewer characters per token than this. */
const MAX_CHARS_PER_TOKEN = 6;

/**
 * Ollama silently drops the part of a prompt that does not fit its context window. That is detected by a reported token
 * count below the least that the prompt could have, judging by both its words and its length.
 */
function wasTruncated({ system, user }: Prompt, { inputTokens }: Usage): boolean {
  const text = `${system} ${user}`;
  const words = text.match(/[\p{L}\p{N}]+/gu)?.length ?? 0;
  return inputTokens >= MIN_CONTEXT_TOKENS && inputTokens < Math.min(words, text.length / MAX_CHARS_PER_TOKEN);
}

/**
 * Asks the configured LLM, within the monthly cap. Throws only if the database fails. With `expected`, nothing is sent
 * if the LLM's settings have changed since the caller read them.
 */
export function askLlm<T>(
  prompt: Prompt,
  schema: v.GenericSchema<unknown, T>,
  signal?: AbortSignal,
  expected?: LlmSettings,
): Promise<LlmAnswer<T>> {
  return withKeepAlive(async () => {
    let result = await callWithinCap(prompt, signal, expected);
    const { retryDelayMs } = result;
    if (retryDelayMs !== undefined) {
      await new Promise((resolve) => setTimeout(resolve, retryDelayMs));
      result = await callWithinCap(prompt, signal, expected);
    }
    const { usage } = result;
    if (result.failure) return { usage, failure: result.failure };
    if (wasTruncated(prompt, usage)) return { usage, failure: { cause: 'context-too-small' } };
    const json = v.safeParse(
      v.pipe(v.string(), v.parseJson(), schema),
      result.value.trim().replace(FENCED_BLOCK, '$1'),
    );
    return json.success ? { usage, value: json.output } : { usage, failure: { cause: 'invalid' } };
  });
}

async function callWithinCap(prompt: Prompt, signal?: AbortSignal, expected?: LlmSettings): Promise<CallResult> {
  const reservation = await reserveBudget((settings) => usageOf(settings, prompt).dollars, expected);
  if ('cause' in reservation) return { usage: NO_USAGE, failure: reservation };
  const result = await callLlm({ ...reservation, prompt }, signal);
  await settleReservation(reservation, result.usage);
  return result;
}
