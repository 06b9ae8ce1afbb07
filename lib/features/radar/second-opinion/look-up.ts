// Gives the engine the answers that are stored, and notes the questions that have none. Nothing is sent from here.
import type { Settings } from '@/lib/core/settings/types';
import type { PullRef } from '@/lib/core/types/conversation';
import { sha256Hex } from '@/lib/core/utils/hash';
import type { SecondOpinion } from '@/lib/features/radar/engine/decide';
import type { LlmFailure } from '@/lib/integrations/llm/types';
import { readAnswers } from './answers';
import { llmIdFor } from './consent';
import { promptFor } from './prompt';
import type { Question, SecondOpinionProgress } from './types';

export interface SecondOpinionLookup {
  /** The hook to hand to the engine. */
  answer: SecondOpinion;
  /** The questions that the engine has put to the hook, and that have neither an answer nor a failure. */
  pending: Map<string, Question>;
  /** What to store with the verdict, once the engine has run. */
  progress(): SecondOpinionProgress;
}

/** Returns undefined unless the second opinion is on for the pull request's repository. */
export async function secondOpinionFor(pull: PullRef, settings: Settings): Promise<SecondOpinionLookup | undefined> {
  const llm = llmIdFor(pull.repository, settings);
  if (!llm) return undefined;
  const answers = await readAnswers(pull);
  const pending = new Map<string, Question>();
  const failures = new Map<string, LlmFailure>();
  return {
    pending,
    answer(discussion, turn) {
      const [prompt, commentId] = [promptFor(discussion, turn), turn.comment.id];
      const key = sha256Hex(JSON.stringify([llm, prompt]));
      const stored = answers[key];
      if (stored?.state === 'answered') return stored.awaits;
      if (stored?.state === 'failed') failures.set(commentId, stored.failure);
      else pending.set(commentId, { key, commentId, prompt });
      return undefined;
    },
    progress: () => ({ llm, pending: [...pending.keys()], failures: [...failures.values()] }),
  };
}
