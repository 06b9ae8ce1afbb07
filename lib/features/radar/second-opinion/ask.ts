// Puts one question to the LLM, within the daily cap, and stores what came of it.
import type { Settings } from '@/lib/core/settings/types';
import type { PullRef } from '@/lib/core/types/conversation';
import { MINUTE } from '@/lib/core/utils/time';
import { askLlm } from '@/lib/integrations/llm/ask';
import { usageOf } from '@/lib/integrations/llm/cost';
import type { LlmAnswer, LlmFailure, LlmSettings, Prompt } from '@/lib/integrations/llm/types';
import { readAnswers, saveAnswer } from './answers';
import { endPause, reserveRequest, settleRequest, startPause } from './job-state';
import { YesOrNo } from './prompt';
import type { Question } from './types';

/** This leaves time for a server on this computer to load its LLM. */
export const MAX_CALL_MS = 3 * MINUTE;

/** These failures can come from what one comment says, so they are no reason to stop asking about the others. */
const COMMENT_FAILURES: LlmFailure['cause'][] = ['invalid', 'refusal', 'cut-off', 'context-too-small'];

/** The caller must hold the job's lock. */
export async function ask(pull: PullRef, { key, prompt }: Question, settings: Settings): Promise<void> {
  const { model } = settings;
  if (!model) return;
  // No request is under way while the lock is held, so a worker was stopped during this one. It may have been billed.
  if ((await readAnswers(pull))[key]?.state === 'asking')
    return saveAnswer(pull, key, { state: 'failed', failure: { cause: 'cancelled' } });

  const reservation = await reserveRequest(usageOf(model, prompt), settings);
  if (!reservation) return startPause('daily-cap', settings);
  await saveAnswer(pull, key, { state: 'asking' });
  const { value, failure, usage } = await askInTime(prompt, model);

  if (!failure) await saveAnswer(pull, key, { state: 'answered', awaits: value.awaits === 'yes' });
  // A question that cost nothing is asked again after the pause, unless the server may have objected to that very one.
  else if (usage.inputTokens || failure.cause === 'rejected' || COMMENT_FAILURES.includes(failure.cause))
    await saveAnswer(pull, key, { state: 'failed', failure });
  else await saveAnswer(pull, key, undefined);
  await settleRequest(reservation, usage);
  await (failure && !COMMENT_FAILURES.includes(failure.cause) ? startPause(failure, settings) : endPause());
}

async function askInTime(prompt: Prompt, llm: LlmSettings): Promise<LlmAnswer<{ awaits: 'yes' | 'no' }>> {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), MAX_CALL_MS);
  const answer = await askLlm(prompt, YesOrNo, controller.signal, llm).finally(() => clearTimeout(timer));
  return answer.failure && controller.signal.aborted
    ? { usage: answer.usage, failure: { cause: 'timed-out' } }
    : answer;
}
