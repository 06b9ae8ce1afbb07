import browser from 'webextension-polyfill';
import { withJobLock } from '@/lib/core/locks';
import { MINUTE } from '@/lib/core/utils/time';
import { keyPrefixOf } from '@/lib/features/radar/item-keys';
import { refreshViews } from '@/lib/features/radar/scan/refresh-views';
import { readSnapshot } from '@/lib/features/radar/store/snapshot';
import type { JudgedPull } from '@/lib/features/radar/types';
import { readConversation } from '@/lib/integrations/forges/sync/conversation-store';
import { confirmArrival, holdsMessage, isResolvedIn } from './deliver';
import { REPLIES_JOB, RESUME_REPLIES_ALARM } from './send';
import { isJudgedSince } from './status';
import { discard, readReplies, updateReply } from './store';
import type { Reply } from './types';

/** A reply that was sent is kept this long, so that a repeat of its press is still recognised. */
const MIN_SENT_AGE_MS = 10 * MINUTE;

/** Runs after every scan. Settles failures by what the scan has read, and forgets what is over. It writes to no forge. */
export function settleReplies(): Promise<void> {
  return withJobLock(REPLIES_JOB, async () => {
    await browser.alarms.clear(RESUME_REPLIES_ALARM);
    const replies = await readReplies();
    if (!replies.length) return;
    const { pulls } = await readSnapshot();
    for (const reply of replies) {
      const pull = pulls.find((each) => reply.key.startsWith(keyPrefixOf(each)));
      if (reply.state === 'failed' && pull) await settleFailure(reply, pull);
      if (reply.state === 'sent' && isOver(reply, pull)) await discard(reply);
    }
    await refreshViews();
  });
}

function isOver(reply: Reply, pull: JudgedPull | undefined): boolean {
  const age = Date.now() - reply.at;
  // After the clock has been set back, no read would count as later than the reply.
  return age < 0 || (age >= MIN_SENT_AGE_MS && (!pull || isJudgedSince(pull, reply)));
}

async function settleFailure(reply: Reply, pull: JudgedPull): Promise<void> {
  const conversation = await readConversation(pull);
  if (!conversation) return;
  const { message, unconfirmed, resolves, id } = reply;
  const arrived = unconfirmed && holdsMessage(conversation, reply, unconfirmed) ? unconfirmed : undefined;
  if (arrived) await confirmArrival(reply, arrived);
  const isPosted = !message || reply.isPosted || arrived?.typed === message.typed;
  if (isPosted && (!resolves || isResolvedIn(conversation, reply))) await discard(reply);
  else if (arrived)
    await updateReply(id, { state: 'failed', failure: { cause: isPosted ? 'interrupted' : 'arrived-late' } });
}
