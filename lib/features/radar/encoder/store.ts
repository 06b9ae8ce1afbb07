// The cache of embeddings. A pull request's record leaves with its conversation.
import { database } from '@/lib/core/database/database';
import { sha256Hex } from '@/lib/core/utils/hash';
import type { Embedding } from '@/lib/features/radar/engine/classifier/heads';
import { cacheKey } from '@/lib/integrations/forges/sync/conversation-store';
import type { PullId, StoredEmbeddings } from './types';

declare const ENCODER_ID: string | null;

const hashOf = (inputKey: string): string => sha256Hex(`${ENCODER_ID}\n${inputKey}`);

function usableIn(stored: StoredEmbeddings | undefined): StoredEmbeddings['embeddings'] {
  return stored?.encoderId === ENCODER_ID ? stored.embeddings : new Map();
}

/** Returns a function that finds an embedding by its input's key. */
export async function readEmbeddings(pull: PullId): Promise<(inputKey: string) => Embedding | undefined> {
  const embeddings = usableIn(await (await database()).get('embeddings', cacheKey(pull)));
  // The engine asks for each input many times, and hashing is slow.
  const found = new Map<string, Embedding | undefined>();
  return (inputKey) => {
    if (embeddings.size && !found.has(inputKey)) found.set(inputKey, embeddings.get(hashOf(inputKey)));
    return found.get(inputKey);
  };
}

/** Adds embeddings by their inputs' keys. Stores nothing, and returns false, if the pull request has left the cache. */
export async function addEmbeddings({ repository, id }: PullId, added: Map<string, Embedding>): Promise<boolean> {
  const key = cacheKey({ repository, id });
  const tx = (await database()).transaction(['conversations', 'embeddings'], 'readwrite');
  const add = async (): Promise<boolean> => {
    if (!ENCODER_ID || !(await tx.objectStore('conversations').count(key))) return false;
    const embeddings = usableIn(await tx.objectStore('embeddings').get(key));
    for (const [inputKey, embedding] of added) embeddings.set(hashOf(inputKey), embedding);
    await tx.objectStore('embeddings').put({ repository, id, encoderId: ENCODER_ID, embeddings });
    return true;
  };
  const [isStored] = await Promise.all([add(), tx.done]);
  return isStored;
}
