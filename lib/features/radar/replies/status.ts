import type { Instant } from '@/lib/core/types/conversation';
import { MINUTE } from '@/lib/core/utils/time';
import { keyPrefixOf } from '@/lib/features/radar/item-keys';
import type { JudgedPull, Snapshot } from '@/lib/features/radar/types';
import type { Draft, Reply, ReplyStatus, ReplyTarget } from './types';

/** A press that has not been carried out in this time never is, because the user no longer expects it. */
const MAX_SENDING_MS = 10 * MINUTE;

/** Gives up on a reply whose sender has been gone for too long, so that it cannot hide its item for good. */
export function withTimeLimit(reply: Reply, now: Instant): Reply {
  if (reply.state !== 'sending' || Math.abs(now - reply.pressedAt) < MAX_SENDING_MS) return reply;
  if (reply.isPosted && !reply.resolves) return { ...reply, state: 'sent' };
  return { ...reply, state: 'failed', failure: { cause: reply.unconfirmed ? 'unconfirmed' : 'interrupted' } };
}

/** Whether the verdict takes the reply into account. A provisional verdict keeps the requests of the last final one. */
export function isJudgedSince(pull: JudgedPull, { at }: Reply): boolean {
  return ((pull.provisional ? pull.lastFinal : pull)?.readAt ?? 0) >= at;
}

/** The key of the item that a draft or reply now belongs to: its own, or else that of its thread's request. */
export function currentKeyOf({ key, commentId }: ReplyTarget, pull: JudgedPull): string | undefined {
  if (!key.startsWith(keyPrefixOf(pull))) return undefined;
  const { requests, promises = [], sentRequests = [] } = pull.verdict;
  if ([...requests, ...promises, ...sentRequests].some((item) => item.key === key)) return key;
  return requests.find(({ comments }) => comments.some(({ id }) => id === commentId))?.key;
}

/** Several drafts or replies can have followed their thread to one item, and the latest of them counts. */
export function findForItem<Saved extends Draft | Reply>(
  saved: Saved[],
  pull: JudgedPull,
  key: string,
): Saved | undefined {
  return saved.filter((each) => each.key === key || currentKeyOf(each, pull) === key).sort((a, b) => b.at - a.at)[0];
}

/** While a reply is on its way, its item is in no list and may yet come back, so an empty list is no all clear. */
export function isSendingReply({ replies }: Pick<Snapshot, 'replies'>): boolean {
  return replies.some(({ state }) => state === 'sending');
}

/** An item leaves its list on the press of Reply, before the pull request has been read again. */
export function takesItemAway(status: ReplyStatus | undefined): boolean {
  return status === 'sending' || status === 'sent';
}

/**
 * Says how the reply to an item stands. `sent` lasts only until the pull request has been judged again, so that the
 * engine decides whether the reply has answered anything.
 */
export function replyStatusLookup({
  drafts,
  replies,
}: Pick<Snapshot, 'drafts' | 'replies'>): (pull: JudgedPull, key: string) => ReplyStatus | undefined {
  return (pull, key) => {
    const reply = findForItem(replies, pull, key);
    if (reply && (reply.state !== 'sent' || !isJudgedSince(pull, reply))) return reply.state;
    return findForItem(drafts, pull, key) && 'draft';
  };
}
