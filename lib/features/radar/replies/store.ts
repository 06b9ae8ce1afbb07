import { database } from '@/lib/core/database/database';
import type { WriteTransaction } from '@/lib/core/database/schema';
import { withTimeLimit } from './status';
import type { Draft, Reply, ReplyRequest } from './types';

export const REPLY_STORES = ['drafts', 'replies'] as const;

type ReplyTransaction = WriteTransaction<(typeof REPLY_STORES)[number]>;

export async function changeReplies<Result>(change: (tx: ReplyTransaction) => Promise<Result>): Promise<Result> {
  const tx = (await database()).transaction(REPLY_STORES, 'readwrite');
  return (await Promise.all([change(tx), tx.done]))[0];
}

/** An empty text deletes the draft. */
export async function saveDraft(draft: Draft): Promise<void> {
  const db = await database();
  await (draft.text.trim() ? db.put('drafts', draft) : db.delete('drafts', draft.key));
}

export async function readReplies(): Promise<Reply[]> {
  return (await (await database()).getAll('replies')).map((reply) => withTimeLimit(reply, Date.now()));
}

export async function readReply(id: string): Promise<Reply | undefined> {
  return (await readReplies()).find((reply) => reply.id === id);
}

/** Records a press, unless it is recorded already or another on the same item is under way. */
export function queueReply(request: ReplyRequest): Promise<void> {
  return changeReplies(async (tx) => {
    const { key, commentId, url, userId, message, pressedAt: at } = request;
    if (await findById(tx, request.id)) return;
    const earlier = await tx.objectStore('replies').get(key);
    if (earlier && withTimeLimit(earlier, Date.now()).state === 'sending') return;
    await tx.objectStore('replies').put({ ...request, state: 'sending', at, unconfirmed: earlier?.unconfirmed });
    if (message) await tx.objectStore('drafts').put({ key, commentId, url, userId, text: message.typed, at });
  });
}

/** A reply is found by its id, because renaming its repository changes its key. */
async function findById(tx: ReplyTransaction, id: string): Promise<Reply | undefined> {
  return (await tx.objectStore('replies').getAll()).find((reply) => reply.id === id);
}

/** Returns undefined if the reply is gone. */
async function update(tx: ReplyTransaction, id: string, change: Partial<Reply>): Promise<Reply | undefined> {
  const stored = await findById(tx, id);
  const changed = stored && { ...stored, ...change };
  if (changed) await tx.objectStore('replies').put(changed);
  return changed;
}

export function updateReply(id: string, change: Partial<Reply>): Promise<Reply | undefined> {
  return changeReplies((tx) => update(tx, id, change));
}

/** Records that the forge holds a message, and deletes its draft unless the user has changed that since. */
export async function markPosted(tx: ReplyTransaction, reply: Reply, { typed }: { typed: string }): Promise<void> {
  const isPosted = !reply.message || reply.message.typed === typed || undefined;
  const key = (await update(tx, reply.id, { unconfirmed: undefined, isPosted }))?.key ?? reply.key;
  if ((await tx.objectStore('drafts').get(key))?.text === typed) await tx.objectStore('drafts').delete(key);
}

/** Deletes a reply that has ended, and with `andDraft` its draft too. A later press on the same item is left alone. */
export function discard({ key, id }: { key: string; id?: string }, { andDraft = false } = {}): Promise<void> {
  return changeReplies(async (tx) => {
    const reply = await tx.objectStore('replies').get(key);
    if (reply && withTimeLimit(reply, Date.now()).state === 'sending') return;
    if (reply?.id === id) await tx.objectStore('replies').delete(key);
    if (andDraft) await tx.objectStore('drafts').delete(key);
  });
}
