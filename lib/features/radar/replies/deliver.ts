// Carries out one press: checks the thread, posts the message, and only once that is confirmed resolves the thread.
import { settleSend, withOutbox } from '@/lib/core/outbox/outbox';
import type { SendOutcome } from '@/lib/core/outbox/outcome';
import { deleteSends, type OnConfirmed } from '@/lib/core/outbox/store';
import type { PullRequest } from '@/lib/core/types/conversation';
import { pullKey } from '@/lib/core/utils/keys';
import { DAY } from '@/lib/core/utils/time';
import { pullUrlOf } from '@/lib/features/radar/item-keys';
import type { Writer } from '@/lib/integrations/forges/types';
import { writeAsUser } from './access';
import { hasMessage, versionOf, watchedIn } from './changes';
import { addressOf, commentsIn, placeOf, type ReplyPlace } from './place';
import { lookForWrite, reread } from './rereading';
import { changeReplies, markPosted, REPLY_STORES, updateReply } from './store';
import type { Reply, ReplyFailure, ReplyPayload, UnconfirmedMessage } from './types';

/** No press lasts nearly this long, so an older outbox record can prevent no repeat. */
const MAX_RECORD_AGE_MS = 30 * DAY;

const NO_THREAD_ID: ReplyFailure = { cause: 'refused', refusal: { cause: 'no-destination' } };

const sendIdOf = (action: ReplyPayload['action'], pressId: string): string => `reply|${action}|${pressId}`;

/** Whether a conversation holds the message, in the place where it was sent. */
export function holdsMessage(pull: PullRequest, { commentId }: Reply, message: UnconfirmedMessage): boolean {
  const comments = message.isInThread ? (placeOf(pull, commentId)?.thread?.comments ?? []) : commentsIn(pull);
  return comments.some(
    (each) => !message.earlierIds.includes(each.id) && hasMessage(each, message.userId, message.body),
  );
}

export function isResolvedIn(pull: PullRequest, { commentId }: Reply): boolean {
  return Boolean(placeOf(pull, commentId)?.thread?.resolved);
}

export async function confirmArrival(reply: Reply, message: UnconfirmedMessage): Promise<void> {
  await changeReplies((tx) => markPosted(tx, reply, message));
  await settleSend(sendIdOf('post', message.id), true);
}

/** Returns why the press failed, or undefined once all that it asked for is done. */
export async function deliver(reply: Reply): Promise<ReplyFailure | undefined> {
  const { message, unconfirmed } = reply;
  let isPosted = Boolean(reply.isPosted);
  // The worker stopped after the message may have left. It is looked for, and never sent again.
  if (unconfirmed?.id === reply.id) {
    const failure = await settleMessage(reply, unconfirmed);
    if (failure) return failure;
    isPosted = true;
  }
  if (isPosted && !reply.resolves) return undefined;

  const read = await reread(pullUrlOf(reply.key));
  if (read.state !== 'open') return { cause: 'fetch', error: read };
  const { pull } = read;
  if (!isPosted && unconfirmed && holdsMessage(pull, reply, unconfirmed)) {
    await confirmArrival(reply, unconfirmed);
    if (message && message.typed !== unconfirmed.typed) return { cause: 'arrived-late' };
    isPosted = true;
  }

  const place = placeOf(pull, reply.commentId);
  if (!place) return isPosted && !reply.resolves ? undefined : { cause: 'deleted' };
  const unseen = watchedIn(pull, place, reply.userId).filter((each) => !reply.seen.includes(versionOf(each)));
  const ownBody = (isPosted && unconfirmed ? unconfirmed : message)?.body;
  const copy = unseen.find((each) => ownBody && hasMessage(each, reply.userId, ownBody));
  if (message && copy && !isPosted) {
    // Another tab, which had the same draft, was first.
    await changeReplies((tx) => markPosted(tx, reply, message));
    isPosted = true;
  }
  const hasMoreToDo = (message && !isPosted) || (reply.resolves && !place.thread?.resolved);
  if (!hasMoreToDo) return undefined;
  if (unseen.some((each) => each !== copy)) return { cause: 'unseen' };

  const failure = message && !isPosted ? await post(reply, message, pull, place) : undefined;
  return failure ?? (reply.resolves && !place.thread?.resolved ? resolve(reply, pull, place) : undefined);
}

async function post(
  reply: Reply,
  message: NonNullable<Reply['message']>,
  pull: PullRequest,
  place: ReplyPlace,
): Promise<ReplyFailure | undefined> {
  const { id, userId } = reply;
  const thread = addressOf(place);
  if (place.thread && !thread) return NO_THREAD_ID;
  if (thread && pull.hasPendingReview) return { cause: 'pending-review' };

  const earlierIds = commentsIn(pull).flatMap((comment) => (comment.author?.id === userId ? comment.id : []));
  const unconfirmed = { ...message, id, userId, isInThread: Boolean(thread), earlierIds };
  if (!(await updateReply(id, { unconfirmed }))) return { cause: 'interrupted' };
  const outcome = await write('post', reply, pull, (writer) => writer.reply(pull, thread, message.body), {
    stores: [...REPLY_STORES],
    write: (tx) => markPosted(tx, reply, unconfirmed),
  });
  if (outcome.state === 'unknown') return settleMessage(reply, unconfirmed);
  if (outcome.state === 'confirmed') return undefined;
  // An earlier press's message may still turn up.
  await updateReply(id, { unconfirmed: reply.unconfirmed });
  return failureOf(outcome, pull);
}

async function settleMessage(reply: Reply, message: UnconfirmedMessage): Promise<ReplyFailure | undefined> {
  const found = await lookForWrite(pullUrlOf(reply.key), (pull) => holdsMessage(pull, reply, message));
  if (found !== 'shown') return { cause: found === 'absent' ? 'not-arrived' : 'unconfirmed' };
  await confirmArrival(reply, message);
  return undefined;
}

async function resolve(reply: Reply, pull: PullRequest, place: ReplyPlace): Promise<ReplyFailure | undefined> {
  const thread = addressOf(place);
  if (!thread) return NO_THREAD_ID;
  const outcome = await write('resolve', reply, pull, (writer) => writer.resolve(pull, thread));
  if (outcome.state === 'confirmed') return undefined;
  if (outcome.state === 'refused') return failureOf(outcome, { locked: false });
  const found = await lookForWrite(pull.url, (current) => isResolvedIn(current, reply));
  if (found !== 'shown') return { cause: found === 'absent' ? 'not-arrived' : 'unconfirmed' };
  await settleSend(sendIdOf('resolve', reply.id), true);
  return undefined;
}

function write(
  action: ReplyPayload['action'],
  { id, userId }: Reply,
  pull: PullRequest,
  request: (writer: Writer) => Promise<void>,
  onConfirmed?: OnConfirmed,
): Promise<SendOutcome> {
  return withOutbox(async ({ records, sendOnce }) => {
    const now = Date.now();
    await deleteSends(
      records.filter(({ about, startedAt }) => about.kind === 'reply' && now - startedAt > MAX_RECORD_AGE_MS),
    );
    const about: ReplyPayload = { kind: 'reply', action, pull: pullKey(pull) };
    const record = await sendOnce(
      { id: sendIdOf(action, id), channel: 'comment', startedAt: now, reports: [], about },
      () => writeAsUser(action === 'post' ? 'reply' : 'resolve', userId, pull.repository, request),
    );
    return record.state === 'sending' ? { state: 'unknown', cause: 'interrupted' } : record;
  }, onConfirmed);
}

function failureOf(
  { cause, code, retryAt }: Exclude<SendOutcome, { state: 'confirmed' }>,
  { locked }: Pick<PullRequest, 'locked'>,
): ReplyFailure {
  if (code === 'pending-review') return { cause: 'pending-review' };
  if (cause === 'prohibited' && locked) return { cause: 'locked' };
  return { cause: 'refused', refusal: { cause, code, retryAt } };
}
