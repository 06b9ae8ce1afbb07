import * as v from 'valibot';
import type { PullRef } from '@/lib/core/types/conversation';
import { ifAllowed } from '@/lib/integrations/forges/common/attempt';
import { ForgeFailure } from '@/lib/integrations/forges/failure';
import type { ForgeCredential, Writer } from '@/lib/integrations/forges/types';
import { WriteRefusal } from '@/lib/integrations/forges/write-refusal';
import { openClient } from './client';
import { withoutQuickActions } from './quick-actions';

const TokenScopes = v.object({ scopes: v.array(v.string()) });

function discussionPath({ repository, number }: PullRef, id: string): string {
  return `projects/${repository.id}/merge_requests/${number}/discussions/${encodeURIComponent(id)}`;
}

/** GitLab explains a 403 only when the token lacks a scope. Any other is about the user. */
function explainRefusal(error: unknown): never {
  const isAboutUser = error instanceof ForgeFailure && error.reason.cause === 'forbidden' && !error.reason.detail;
  throw isAboutUser ? new WriteRefusal('prohibited') : error;
}

function notesPath({ repository, number }: PullRef): string {
  return `projects/${repository.id}/merge_requests/${number}/notes`;
}

/** `commentId` has the form `note|123`. */
function notePath(pull: PullRef, commentId: string): string {
  return `${notesPath(pull)}/${commentId.split('|')[1]}`;
}

export function openGitLabWriter(credential: ForgeCredential): Writer {
  const { get, write } = openClient(credential);
  return {
    mention: ({ mention }) => `@${mention}`,
    // The comment is posted as a plain note, because an unresolved discussion could block the merge.
    post: (pull, body) => write('POST', notesPath(pull), { body }),
    edit: (pull, commentId, body) => write('PUT', notePath(pull, commentId), { body }),
    remove: (pull, commentId) => write('DELETE', notePath(pull, commentId)),
    reply: (pull, thread, body) =>
      write('POST', thread ? `${discussionPath(pull, thread.id)}/notes` : notesPath(pull), {
        body: withoutQuickActions(body),
      }).catch(explainRefusal),
    resolve: (pull, thread) => write('PUT', discussionPath(pull, thread.id), { resolved: true }).catch(explainRefusal),
    async hasWriteScope() {
      // A server without this route may take `self` for a malformed id, or for somebody else's token.
      const token = await ifAllowed(get('personal_access_tokens/self', TokenScopes), 'unreadable', 'token-rejected');
      return token?.scopes.includes('api') ?? null;
    },
  };
}
