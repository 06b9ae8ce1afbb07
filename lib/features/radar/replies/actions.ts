// What the reply box does to the store, and asks of the worker.

import type { Write } from '@/lib/core/messaging/live';
import { saveDraft } from './store';
import type { Draft } from './types';

export interface ReplyActions {
  saveDraft(draft: Draft): Promise<void>;
}

export function replyActions(write: Write): ReplyActions {
  return { saveDraft: (draft) => write(saveDraft(draft)) };
}
