// What the reply box does to the store, and asks of the worker.

import browser from 'webextension-polyfill';
import { logError } from '@/lib/core/log/log';
import type { Write } from '@/lib/core/messaging/live';
import { openSettings } from '@/lib/core/open-settings';
import type { PullRef } from '@/lib/core/types/conversation';
import { forgetTypedDraft, recoverDrafts, saveTypedDraft } from './draft-journal';
import type { ReplyMessage } from './messages';
import { discard, queueReply, readReply } from './store';
import type { Draft, Reply, ReplyRequest } from './types';

export interface ReplyActions {
  /** Saves a draft without telling any page, since each would read everything again. */
  saveDraft(draft: Draft): Promise<void>;
  /** Lets the pages show the drafts as they now are. */
  showDrafts(): Promise<void>;
  /** Resolves to what became of the press, or to undefined if another on the same item was already under way. */
  send(request: Omit<ReplyRequest, 'id' | 'pressedAt'>): Promise<Reply | undefined>;
  discard: typeof discard;
  checkWriteScopes(site: string): Promise<void>;
  checkAgain(pull: PullRef): Promise<void>;
  openSettings(): Promise<void>;
}

async function askWorker(message: ReplyMessage): Promise<void> {
  await browser.runtime.sendMessage(message);
}

export function replyActions(write: Write): ReplyActions {
  const showDrafts = (): Promise<void> => write(Promise.resolve());
  recoverDrafts()
    .then((hasRecovered) => (hasRecovered ? showDrafts() : undefined))
    .catch(logError);
  return {
    saveDraft: saveTypedDraft,
    showDrafts,
    async send(details) {
      const request = { ...details, id: crypto.randomUUID(), pressedAt: Date.now() };
      if (request.message) forgetTypedDraft(request.key);
      const ask = (): Promise<void> => askWorker({ type: 'send-reply', request });
      // The message leaves before anything is awaited, since the page may be closing. Asking again wakes a worker that
      // has been stopped, and repeats no write. The page records the press too, so that the item leaves at once.
      await Promise.allSettled([ask().catch(ask), write(queueReply(request))]).then(([asked, queued]) => {
        if (asked.status === 'rejected' && queued.status === 'rejected') throw queued.reason;
      });
      return readReply(request.id);
    },
    discard(target, options) {
      if (options?.andDraft) forgetTypedDraft(target.key);
      return write(discard(target, options));
    },
    // Without an answer, the box finds out from the first refusal.
    checkWriteScopes: (site) => askWorker({ type: 'check-write-scopes', site }).catch(() => {}),
    checkAgain: ({ repository: { site }, url }) => write(askWorker({ type: 'check-reply-again', site, url })),
    openSettings,
  };
}
