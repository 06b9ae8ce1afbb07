import type { PullRequest } from '../../model/conversation';
import { withinLimits } from '../limits';
import { type Client, listOf } from './client';
import { toPullRequest } from './mapping';
import { readPolicies } from './merge-gate';
import { PullNode, ThreadNode } from './schema';

/** Numbers are unique in an organisation. `listed` saves a request when this scan has just listed the pull request. */
export async function readConversation(client: Client, number: number, listed?: PullNode): Promise<PullRequest | null> {
  const node = listed ?? (await client.get(`_apis/git/pullrequests/${number}`, PullNode));
  if (node.status !== 'active') return null;
  const { id, project } = node.repository;
  const threads = await client.get(
    `${project.id}/_apis/git/repositories/${id}/pullRequests/${number}/threads`,
    listOf(ThreadNode),
  );
  return withinLimits(toPullRequest(client.credential, node, threads, await readPolicies(client, node)));
}
