import * as v from 'valibot';
import type { ModelAnswer, Prompt } from '../model/ai';
import { keptAwake } from '../scan/awake';
import { reserve, settle } from '../store/spending';
import { call, type Reply } from './call';
import { UNUSED, usageOf } from './cost';

/** Some servers ignore the schema, and their models then answer in Markdown. */
const FENCED = /^```[a-z]*(.*)```$/is;

/** Asks the model of the settings, within the monthly cap. It throws only if the store fails. */
export function askModel<T>(
  prompt: Prompt,
  shape: v.GenericSchema<unknown, T>,
  signal?: AbortSignal,
): Promise<ModelAnswer<T>> {
  return keptAwake(async () => {
    let reply = await callWithinCap(prompt, signal);
    const { pauseMs } = reply;
    if (pauseMs !== undefined) {
      await new Promise((resolve) => setTimeout(resolve, pauseMs));
      reply = await callWithinCap(prompt, signal);
    }
    const { usage } = reply;
    if (reply.failure) return { usage, failure: reply.failure };
    const json = v.safeParse(v.pipe(v.string(), v.parseJson(), shape), reply.value.trim().replace(FENCED, '$1'));
    return json.success ? { usage, value: json.output } : { usage, failure: { cause: 'invalid' } };
  });
}

async function callWithinCap(prompt: Prompt, signal?: AbortSignal): Promise<Reply> {
  const reservation = await reserve((settings) => usageOf(settings, prompt).dollars);
  if ('cause' in reservation) return { usage: UNUSED, failure: reservation };
  const reply = await call({ ...reservation, prompt }, signal);
  await settle(reservation, reply.usage);
  return reply;
}
