import type { PullRef } from '@/lib/core/types/conversation';
import type { CombinedClassifier } from '@/lib/features/radar/engine/classifier/combined';
import { loadNgram } from './weights';

/**
 * The best classifier for a pull request, from what is stored. It never runs the encoder. Whatever it has judged is
 * provisional if that left anything in `unread`, which stays empty where there is no working encoder to wait for.
 */
export async function classifierFor(_pull: Pick<PullRef, 'repository' | 'id'>): Promise<CombinedClassifier> {
  return { ...(await loadNgram()), unread: new Map() };
}
