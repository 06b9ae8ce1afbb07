import type { Actor, PullRequest } from '../../model/conversation';
import type { Reader } from '../../model/reader';
import { readEach } from '../batches';
import { aboutPull, attempt } from '../failure';
import type { Client } from './client';
import { projectPath, toPullRequest } from './mapping';
import { readReviewing } from './merge-gate';
import { authorResolver } from './people';
import { DiscussionNode, MergeRequestNode } from './schema';

export function conversationReader(client: Client): Pick<Reader, 'read' | 'readAt'> {
  const { credential } = client;
  const resolveAuthor = authorResolver(client);

  /** `project` is a number or a path. The merge request is read afresh, because its status in a list can be stale. */
  async function readConversation(project: string, number: number): Promise<PullRequest | null> {
    const node = await client.get(`projects/${encodeURIComponent(project)}/merge_requests/${number}`, MergeRequestNode);
    if (node.state !== 'opened') return null;
    const path = `projects/${node.project_id}/merge_requests/${number}`;
    const discussions = (await client.list(`${path}/discussions`, DiscussionNode)).map(({ notes }) => notes);
    const authors = new Map<number, Actor>();
    for (const { author, system } of discussions.flat())
      if (!system) authors.set(author.id, await resolveAuthor(author));
    return toPullRequest(credential, node, discussions, authors, await readReviewing(client, path, node));
  }

  return {
    read: (pulls) => readEach(pulls, ({ repository, number }) => readConversation(repository.id, number)),
    readAt({ repositoryUrl, number }) {
      const project = projectPath(credential, repositoryUrl);
      return attempt(credential.site, aboutPull(project, number), () => readConversation(project, number));
    },
  };
}
