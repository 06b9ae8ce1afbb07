// What the reply box asks of the worker. The worker takes these only from the extension's own pages.
import * as v from 'valibot';
import type { ReplyRequest } from './types';

const Request: v.GenericSchema<ReplyRequest> = v.object({
  key: v.string(),
  commentId: v.string(),
  url: v.string(),
  id: v.string(),
  pressedAt: v.number(),
  userId: v.string(),
  message: v.nullable(v.object({ typed: v.pipe(v.string(), v.regex(/\S/)), body: v.string() })),
  resolves: v.boolean(),
  seen: v.array(v.string()),
});

export const SendReplyMessage = v.object({ type: v.literal('send-reply'), request: Request });
export const CheckScopesMessage = v.object({ type: v.literal('check-write-scopes'), site: v.string() });
export const CheckAgainMessage = v.object({ type: v.literal('check-reply-again'), site: v.string(), url: v.string() });

export type ReplyMessage = v.InferOutput<
  typeof SendReplyMessage | typeof CheckScopesMessage | typeof CheckAgainMessage
>;
