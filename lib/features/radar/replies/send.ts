// The worker's side of replying. It runs there so that closing the page does not stop it.
import { withJobLock } from '@/lib/core/locks';
import { logError } from '@/lib/core/log/log';
import type { PullRequest } from '@/lib/core/types/conversation';
import { withKeepAlive } from '@/lib/core/utils/keep-alive';
import { pullUrlOf } from '@/lib/features/radar/item-keys';
import { refreshViews } from '@/lib/features/radar/scan/refresh-views';
import { withResumeAlarm } from '@/lib/features/radar/scan/resume-alarm';
import { forgetWriteAccess } from './access';
import { hasMessage, watchedIn } from './changes';
import { deliver, isResolvedIn } from './deliver';
import { placeOf } from './place';
import { finaliseAndShow, lookForWrite, reread } from './rereading';
import { queueReply, readReplies, readReply, updateReply } from './store';
import type { Reply, ReplyFailure, ReplyRequest } from './types';

/** This alarm is set while a reply is sent, to bring the worker back if it is stopped. */
export const RESUME_REPLIES_ALARM = 'resume-replies';
export const REPLIES_JOB = 'replies';

/** Carries out a press once, however often it is asked to. */
export async function sendReply(request: ReplyRequest): Promise<void> {
  await queueReply(request);
  await carryOut(request.id);
}

/** Takes up the presses that a stopped worker left unfinished. */
export async function resumeReplies(): Promise<void> {
  const sending = (await readReplies()).filter(({ state }) => state === 'sending');
  await Promise.all(sending.map(({ id }) => carryOut(id)));
}

/** Finds out anew whatever can stand in the way of a reply. */
export async function checkAgain(site: string, url: string): Promise<void> {
  await withKeepAlive(() => reread(url));
  await forgetWriteAccess(site);
  await finaliseAndShow(url);
}

function carryOut(id: string): Promise<void> {
  return withKeepAlive(async () => {
    let ended: Reply | undefined;
    await withJobLock(REPLIES_JOB, () =>
      withResumeAlarm(RESUME_REPLIES_ALARM, async () => {
        const reply = await readReply(id);
        if (reply?.state === 'sending') ended = await deliverAndRecord(reply);
      }),
    );
    await refreshViews();
    const reply = ended;
    if (!reply) return;
    const url = pullUrlOf(reply.key);
    if (reply.state === 'sent' || reply.isPosted) await lookForWrite(url, (pull) => showsOutcome(pull, reply));
    await finaliseAndShow(url);
  });
}

async function deliverAndRecord(reply: Reply): Promise<Reply | undefined> {
  const failure = await deliver(reply).catch(async (error: unknown): Promise<ReplyFailure | undefined> => {
    logError(error);
    const { isPosted, unconfirmed } = (await readReply(reply.id)) ?? reply;
    return isPosted && !reply.resolves ? undefined : { cause: unconfirmed ? 'unconfirmed' : 'interrupted' };
  });
  return updateReply(reply.id, { state: failure ? 'failed' : 'sent', failure, at: Date.now() });
}

function showsOutcome(pull: PullRequest, reply: Reply): boolean {
  const { message, userId, resolves, state } = reply;
  if (resolves && state === 'sent') return isResolvedIn(pull, reply);
  const place = placeOf(pull, reply.commentId);
  return (
    !message || !place || watchedIn(pull, place, userId).some((comment) => hasMessage(comment, userId, message.body))
  );
}
