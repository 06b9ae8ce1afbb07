import { database } from '@/lib/core/database/database';
import type { Draft } from './types';

/** An empty text deletes the draft. The write reads nothing and is committed at once, so it outlives a closing page. */
export async function saveDraft(draft: Draft): Promise<void> {
  const tx = (await database()).transaction('drafts', 'readwrite');
  const request = draft.text.trim() ? tx.store.put(draft) : tx.store.delete(draft.key);
  tx.commit();
  await Promise.all([request, tx.done]);
}
