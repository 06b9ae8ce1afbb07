// The cache of the LLM's answers. A pull request's record is deleted with its conversation.
import { database } from '@/lib/core/database/database';
import type { PullRef } from '@/lib/core/types/conversation';
import { cacheKey } from '@/lib/integrations/forges/sync/conversation-store';
import type { Answer, StoredAnswers } from './types';

/** Every edit and nearby comment makes a new question, so the oldest answers of a long-lived pull request are dropped. */
const MAX_ANSWERS_PER_PULL = 500;

type PullId = Pick<PullRef, 'repository' | 'id'>;
type Answers = StoredAnswers['answers'];

export async function readAnswers(pull: PullId): Promise<Answers> {
  return (await (await database()).get('secondOpinions', cacheKey(pull)))?.answers ?? {};
}

/** With undefined, the question becomes unasked again. */
export function saveAnswer(pull: PullId, key: string, answer: Answer | undefined): Promise<void> {
  return changeAnswers(pull, (entries) => [
    ...entries.filter(([each]) => each !== key),
    ...(answer ? [[key, answer] satisfies [string, Answer]] : []),
  ]);
}

export function deleteFailures(pull: PullId): Promise<void> {
  return changeAnswers(pull, (entries) => entries.filter(([, { state }]) => state !== 'failed'));
}

/** Writes nothing if the pull request has closed meanwhile, or everything has been erased. */
async function changeAnswers(
  { repository, id }: PullId,
  change: (entries: [string, Answer][]) => [string, Answer][],
): Promise<void> {
  const tx = (await database()).transaction(['conversations', 'secondOpinions'], 'readwrite');
  const [store, key] = [tx.objectStore('secondOpinions'), cacheKey({ repository, id })];
  const [isStored, stored] = await Promise.all([tx.objectStore('conversations').count(key), store.get(key)]);
  const answers = Object.fromEntries(change(Object.entries(stored?.answers ?? {})).slice(-MAX_ANSWERS_PER_PULL));
  await Promise.all([isStored && store.put({ repository, id, answers }), tx.done]);
}
