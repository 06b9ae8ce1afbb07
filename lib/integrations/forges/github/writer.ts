import * as v from 'valibot';
import { parseResponse } from '@/lib/integrations/forges/common/parsing';
import { ForgeFailure } from '@/lib/integrations/forges/failure';
import type { ForgeCredential, Writer } from '@/lib/integrations/forges/types';
import { openClient, splitRepositoryName } from './client';

/** A write counts as confirmed only if its response matches this. */
const WrittenComment = v.object({ id: v.union([v.number(), v.bigint()]) });

/** A stored comment id has the form `issue-comment|123`. */
const databaseIdOf = (commentId: string): number => Number(commentId.split('|')[1]);

export function openGitHubWriter(credential: ForgeCredential): Writer {
  const { rest } = openClient(credential);
  return {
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
  };
}
