import * as v from 'valibot';
import { parseResponse } from '@/lib/integrations/forges/common/parsing';
import { ForgeFailure } from '@/lib/integrations/forges/failure';
import type { ForgeCredential, Writer } from '@/lib/integrations/forges/types';
import { WriteRefusal } from '@/lib/integrations/forges/write-refusal';
import { openClient, splitRepositoryName } from './client';

/** A write counts as confirmed only if its response matches this. */
const WrittenComment = v.object({ id: v.union([v.number(), v.bigint()]) });

/** A stored comment id has the form `issue-comment|123`. */
const databaseIdOf = (commentId: string): number => Number(commentId.split('|')[1]);

const RESOLVE = `mutation Resolve($threadId: ID!) {
  resolveReviewThread(input: { threadId: $threadId }) { thread { isResolved } }
}`;

/** How GitHub words a refusal that is about the token. Any other is about the user. */
const TOKEN_REFUSAL = /not accessible by|scope/i;

function explainRefusal(error: unknown): never {
  const isForbidden = error instanceof ForgeFailure && error.reason.cause === 'forbidden';
  throw isForbidden && !TOKEN_REFUSAL.test(error.reason.detail ?? '') ? new WriteRefusal('prohibited') : error;
}

/** Takes Octokit's error, whose message the client's conversion would drop. */
function explainInvalidReply(error: unknown): never {
  const message = v.is(v.object({ status: v.literal(422), message: v.string() }), error) ? error.message : '';
  if (/pending review/i.test(message)) throw new WriteRefusal('pending-review');
  throw /locked/i.test(message) ? new WriteRefusal('prohibited') : error;
}

export function openGitHubWriter(credential: ForgeCredential): Writer {
  const { rest, query, fineGrained } = openClient(credential);
  const writer: Writer = {
    mention: ({ mention }) => `@${mention}`,
    async post(pull, body) {
      const { data } = await rest(({ request }) =>
        request('POST /repos/{owner}/{repo}/issues/{issue_number}/comments', {
          ...splitRepositoryName(pull.repository.name),
          issue_number: pull.number,
          body,
        }),
      );
      parseResponse(WrittenComment, data);
    },
    async edit(pull, commentId, body) {
      const { data } = await rest(({ request }) =>
        request('PATCH /repos/{owner}/{repo}/issues/comments/{comment_id}', {
          ...splitRepositoryName(pull.repository.name),
          comment_id: databaseIdOf(commentId),
          body,
        }),
      );
      parseResponse(WrittenComment, data);
    },
    async remove(pull, commentId) {
      const { status } = await rest(({ request }) =>
        request('DELETE /repos/{owner}/{repo}/issues/comments/{comment_id}', {
          ...splitRepositoryName(pull.repository.name),
          comment_id: databaseIdOf(commentId),
        }),
      );
      if (status !== 204) throw new ForgeFailure({ cause: 'unreadable' });
    },
    async reply(pull, thread, body) {
      if (!thread) return writer.post(pull, body).catch(explainRefusal);
      // REST refuses a reply while the user has a pending review. GraphQL would hide it in that review.
      const { data } = await rest(({ request }) =>
        request('POST /repos/{owner}/{repo}/pulls/{pull_number}/comments/{comment_id}/replies', {
          ...splitRepositoryName(pull.repository.name),
          pull_number: pull.number,
          comment_id: databaseIdOf(thread.firstCommentId),
          body,
        }).catch(explainInvalidReply),
      ).catch(explainRefusal);
      parseResponse(WrittenComment, data);
    },
    resolve: (_pull, { id: threadId }) =>
      query(RESOLVE, { threadId })
        .then((response) => void response.at(['resolveReviewThread', 'thread', 'isResolved'], v.literal(true)))
        .catch(explainRefusal),
    async hasWriteScope() {
      if (fineGrained) return null;
      const scopes = (await rest(({ request }) => request('GET /user'))).headers['x-oauth-scopes'];
      return scopes === undefined ? null : /(?:^|[ ,])(?:public_)?repo(?:,|$)/.test(scopes);
    },
  };
  return writer;
}
