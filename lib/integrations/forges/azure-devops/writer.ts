import type { PullRef } from '@/lib/core/types/conversation';
import { failedWith } from '@/lib/integrations/forges/failure';
import type { ForgeCredential, Writer } from '@/lib/integrations/forges/types';
import { WriteRefusal } from '@/lib/integrations/forges/write-refusal';
import { openClient } from './client';

/** A token that lacks a scope gets a 401, so a 403 is about the user. */
function explainRefusal(error: unknown): never {
  throw failedWith(error, 'forbidden') ? new WriteRefusal('prohibited') : error;
}

function threadsPath({ repository: { projectId, id }, number }: PullRef): string {
  return `${projectId}/_apis/git/repositories/${id}/pullRequests/${number}/threads`;
}

/** `commentId` has the form `THREAD|COMMENT`. */
function commentPath(pull: PullRef, commentId: string): string {
  return `${threadsPath(pull)}/${commentId.replace('|', '/comments/')}`;
}

export function openAzureDevOpsWriter(credential: ForgeCredential): Writer {
  const { write } = openClient(credential);
  // A policy that requires resolved comments blocks the merge while a thread is active, so a thread is posted as
  // closed unless it needs an answer.
  const post: Writer['post'] = (pull, content, options) =>
    write('POST', threadsPath(pull), {
      status: options?.awaitsAnswer ? 'active' : 'closed',
      comments: [{ parentCommentId: 0, content, commentType: 'text' }],
    });
  return {
    mention: ({ id }) => `@<${id.toUpperCase()}>`,
    post,
    edit: (pull, commentId, content) => write('PATCH', commentPath(pull, commentId), { content }),
    remove: (pull, commentId) => write('DELETE', commentPath(pull, commentId)),
    reply(pull, thread, content) {
      if (!thread) return post(pull, content).catch(explainRefusal);
      const comment = { content, parentCommentId: 1, commentType: 'text' };
      return write('POST', `${threadsPath(pull)}/${thread.id}/comments`, comment).catch(explainRefusal);
    },
    resolve: (pull, thread) =>
      write('PATCH', `${threadsPath(pull)}/${thread.id}`, { status: 'fixed' }).catch(explainRefusal),
    hasWriteScope: async () => null,
  };
}
