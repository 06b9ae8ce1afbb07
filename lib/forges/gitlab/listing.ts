import * as v from 'valibot';
import type { PullRef } from '../../model/conversation';
import type { Listing, Scope } from '../../model/reader';
import { attempt } from '../attempt';
import { listEach } from '../each';
import type { Client } from './client';
import { toPullRef } from './mapping';
import { MergeRequestNode } from './schema';

const TodoNode = v.object({ target: v.nullable(MergeRequestNode) });

export async function listOpen(
  client: Client,
  { repositories, involved, since }: Scope,
  listed: Map<string, MergeRequestNode>,
): Promise<Listing> {
  const { credential } = client;
  const toRef = (node: MergeRequestNode): PullRef => {
    const ref = toPullRef(credential, node);
    listed.set(ref.id, node);
    return ref;
  };
  const inWindow = { state: 'opened', ...(since !== null && { created_after: new Date(since).toISOString() }) };
  const listing = await listEach(involved ? [] : repositories, async (saved) => {
    const nodes = await client.list(`projects/${saved.id}/merge_requests`, MergeRequestNode, inWindow);
    const pulls = nodes.map(toRef);
    return { repository: pulls[0]?.repository ?? saved, pulls };
  });
  if (!involved && since === null) return listing;

  const { value: mine = [], problem } = await attempt(
    credential.site,
    { kind: 'search', name: credential.host },
    async () => {
      const me = credential.user?.id ?? '';
      // Without `scope`, the list holds only what the user created.
      const everywhere = (query: Record<string, string>) =>
        client.list('merge_requests', MergeRequestNode, { state: 'opened', scope: 'all', ...query });
      const nodes = [...(await everywhere({ author_id: me })), ...(await everywhere({ reviewer_id: me }))];
      if (!involved)
        return nodes.filter(({ project_id }) => listing.repositories.some(({ id }) => id === String(project_id)));

      // Nothing searches for mentions, but each one leaves a to-do.
      const todos = await client.list('todos', TodoNode, { type: 'MergeRequest', state: 'pending' });
      const mentioned = todos.flatMap(({ target }) =>
        target?.state === 'opened' && target.created_at >= (since ?? 0) ? target : [],
      );
      return [...nodes, ...(await everywhere({ assignee_id: me, ...inWindow })), ...mentioned];
    },
  );
  listing.pulls.push(...mine.map(toRef));
  if (problem) listing.problems.push(problem);
  return listing;
}
