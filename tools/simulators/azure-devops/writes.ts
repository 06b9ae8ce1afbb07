import type { Incoming, Reply } from '@/tools/simulators/network';
import { NOT_FOUND, refusal } from './replies';
import { threadJson } from './wire';
import type { Identity, World } from './world';

const MAX_COMMENT_CHARS = 150_000;
const MAX_THREAD_COMMENTS = 500;
const STATUSES = ['active', 'fixed', 'wontFix', 'closed', 'byDesign', 'pending'];

/** Threads and their comments. `route` is what follows `_apis/`, in lower case. */
export function answerWrite(world: World, user: Identity, route: string, { method, headers, body }: Incoming): Reply {
  const [, repository, number, threadId, inComments, commentId] =
    /^git\/repositories\/([^/]+)\/pullrequests\/(\d+)\/threads(?:\/(\d+)(\/comments(?:\/(\d+))?)?)?$/.exec(route) ?? [];
  const pull = world.pulls.find((each) => each.repository.id === repository && String(each.number) === number);
  if (!pull) return NOT_FOUND;
  if (body && !headers['content-type']?.startsWith('application/json'))
    return refusal(415, 'VssRequestContentTypeNotSupportedException', 'The body must be JSON.');
  const sent = JSON.parse(body || '{}');
  const thread = pull.threads.find(({ id }) => String(id) === threadId);
  if (threadId && !thread) return NOT_FOUND;
  if (thread && !inComments) {
    if (method !== 'PATCH' || !STATUSES.includes(sent.status))
      return refusal(400, 'ArgumentException', 'No such status.');
    return { body: threadJson(Object.assign(thread, { status: sent.status })) };
  }

  const content = threadId ? sent.content : sent.comments?.[0]?.content;
  if (method !== 'DELETE' && !content) return refusal(400, 'ArgumentException', 'A comment needs content.');
  if (content?.length > MAX_COMMENT_CHARS) return refusal(400, 'ArgumentException', 'The comment is too long.');
  if (method === 'POST' && !threadId)
    return { body: threadJson(pull.thread(user.name, content, { status: sent.status })) };

  if (method === 'POST' && thread && !commentId) {
    if (!thread.comments[sent.parentCommentId - 1] || thread.comments.length >= MAX_THREAD_COMMENTS)
      return refusal(400, 'ArgumentException', 'The thread cannot take this reply.');
    pull.reply(thread, user.name, content);
    return { body: { id: thread.comments.length, content } };
  }

  const comment = thread?.comments[Number(commentId) - 1];
  if (!comment || comment.deleted) return NOT_FOUND;
  if (comment.author !== user) return refusal(403, 'UnauthorizedAccessException', 'Only its author may change it.');
  if (method === 'PATCH') {
    Object.assign(comment, { content, editedAt: Date.now() });
    return { body: { id: Number(commentId), content } };
  }
  if (method !== 'DELETE') return refusal(405, 'MethodNotAllowed', 'The method is not supported.');
  comment.deleted = true;
  return { body: '' };
}
