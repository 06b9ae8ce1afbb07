import { siteName } from '../../addresses/paths';
import type { PullRequest } from '../../model/conversation';
import type { Reader } from '../../model/reader';
import { attempt } from '../attempt';
import { readEach } from '../each';
import { aboutPull } from '../failure';
import { withinLimits } from '../limits';
import { type Client, listOf } from './client';
import { toPullRequest } from './mapping';
import { readPolicies } from './merge-gate';
import { PullNode, ThreadNode } from './schema';

/** `listed` holds the pull requests that this scan has listed, by id. Each saves a request. */
export function conversationReader(
  client: Client,
  listed: ReadonlyMap<string, PullNode>,
): Pick<Reader, 'read' | 'readAt'> {
  const { credential } = client;

  /** Numbers are unique in an organisation. */
  async function readWhole(number: number, inList?: PullNode): Promise<PullRequest | null> {
    const node = inList ?? (await client.get(`_apis/git/pullrequests/${number}`, PullNode));
    if (node.status !== 'active') return null;
    const { id, project } = node.repository;
    const threads = await client.get(
      `${project.id}/_apis/git/repositories/${id}/pullRequests/${number}/threads`,
      listOf(ThreadNode),
    );
    return withinLimits(toPullRequest(credential, node, threads, await readPolicies(client, node)));
  }

  return {
    read: (pulls) => readEach(pulls, ({ id, number }) => readWhole(number, listed.get(id))),
    readAt: ({ repositoryUrl, number }) =>
      attempt(credential.site, aboutPull(siteName(repositoryUrl), number), () => readWhole(number)),
  };
}
