// OpenAI-compatible servers differ in the parameters that they accept, even between two models at one address. A
// dialect is the set of parameters that works for one server and model.

import browser from 'webextension-polyfill';
import { isLocal } from './address';
import { isAzureOpenAi } from './server';
import { toStrictSchema } from './strict-schema';
import type { LlmSettings, Prompt } from './types';

/** Ways to ask for JSON, the strictest first. */
const FORMATS = ['strict-schema', 'schema', 'json', 'text'] as const;

/** A lower number in an error message is a status or part of the model's name, not a token limit. */
const MIN_OUTPUT_TOKENS = 1000;

export interface Dialect {
  /** The name of the parameter that limits the answer's length. */
  limitName: 'max_tokens' | 'max_completion_tokens';
  /** The longest answer that the LLM can be asked for, once the server has said so. */
  maxOutputTokens?: number;
  format: (typeof FORMATS)[number];
  /** Whether to ask for token counts in the stream. */
  reportsUsage: boolean;
  /** Whether to ask for progress events. Without them, llama.cpp sends nothing until it has read the whole prompt. */
  reportsProgress: boolean;
}

const storageKeyOf = ({ baseUrl, model }: LlmSettings): string => `model-dialect ${baseUrl} ${model}`;

/** Returns the dialect that has worked since the browser started, or else the likeliest one. */
export async function readDialect(settings: LlmSettings): Promise<Dialect> {
  const key = storageKeyOf(settings);
  const known = (await browser.storage.session.get(key))[key] as Dialect | undefined;
  const url = new URL(settings.baseUrl);
  return (
    known ?? {
      // OpenAI's newer models refuse `max_tokens`, which is the only name that Ollama reads.
      limitName: url.hostname === 'api.openai.com' || isAzureOpenAi(url) ? 'max_completion_tokens' : 'max_tokens',
      format: 'strict-schema',
      reportsUsage: true,
      reportsProgress: isLocal(settings),
    }
  );
}

export function saveDialect(settings: LlmSettings, dialect: Dialect): Promise<void> {
  return browser.storage.session.set({ [storageKeyOf(settings)]: dialect });
}

export function outputLimit({ maxTokens }: Prompt, { maxOutputTokens = maxTokens }: Dialect): number {
  return Math.min(maxTokens, maxOutputTokens);
}

export function requestBody(model: string, prompt: Prompt, dialect: Dialect): object {
  const { format } = dialect;
  const schema = toStrictSchema(prompt.schema);
  const takesSchema = format === 'strict-schema' || format === 'schema';
  const system = takesSchema
    ? prompt.system
    : `${prompt.system}\nAnswer only with JSON that fits this schema: ${JSON.stringify(schema)}`;
  const json_schema = { name: 'answer', schema, ...(format === 'strict-schema' && { strict: true }) };
  return {
    model,
    messages: [
      { role: 'system', content: system },
      { role: 'user', content: prompt.user },
    ],
    [dialect.limitName]: outputLimit(prompt, dialect),
    ...(takesSchema && { response_format: { type: 'json_schema', json_schema } }),
    ...(format === 'json' && { response_format: { type: 'json_object' } }),
    stream: true,
    ...(dialect.reportsUsage && { stream_options: { include_usage: true } }),
    ...(dialect.reportsProgress && { return_progress: true }),
  };
}

/**
 * Returns the next dialect to try, in which the parameter that the server's error names is lowered, renamed or left
 * out. Returns undefined if the error names nothing that can be changed.
 */
export function adaptDialect(dialect: Dialect, prompt: Prompt, errorMessage: string): Dialect | undefined {
  if (errorMessage.includes(dialect.limitName)) {
    const lowerLimits = (errorMessage.match(/\b\d+\b/g) ?? [])
      .map(Number)
      .filter((limit) => limit >= MIN_OUTPUT_TOKENS && limit < outputLimit(prompt, dialect));
    if (lowerLimits.length && /too large|at most|less than|range/i.test(errorMessage))
      return { ...dialect, maxOutputTokens: Math.max(...lowerLimits) };
    return { ...dialect, limitName: dialect.limitName === 'max_tokens' ? 'max_completion_tokens' : 'max_tokens' };
  }
  if (dialect.reportsProgress && errorMessage.includes('return_progress'))
    return { ...dialect, reportsProgress: false };
  if (dialect.reportsUsage && /stream_options|include_usage/.test(errorMessage))
    return { ...dialect, reportsUsage: false };
  const format = FORMATS[FORMATS.indexOf(dialect.format) + 1];
  if (format && /response[_ ]format|json[_ ](?:schema|object)|\bstrict\b/i.test(errorMessage))
    return { ...dialect, format };
  return undefined;
}
