import type { Actor, PullRequest } from '../../model/conversation';
import type { Reader } from '../../model/reader';
import { readEach } from '../batches';
import { aboutPull, attempt } from '../failure';
import type { Client } from './client';
import { mayHaveDrafts, readUnsentReplies } from './drafts';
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
    const discussions = await client.list(`${path}/discussions`, DiscussionNode);
    const notes = discussions.map((discussion) => discussion.notes);
    const authors = new Map<number, Actor>();
    for (const { author, system } of notes.flat()) if (!system) authors.set(author.id, await resolveAuthor(author));
    const reviewing = await readReviewing(client, path, node);
    const unsentReplies = mayHaveDrafts(credential.user?.id, node, discussions, reviewing)
      ? await readUnsentReplies(client, path, discussions)
      : [];
    return { ...toPullRequest(credential, node, notes, authors, reviewing), unsentReplies };
  }

  return {
    read: (pulls) => readEach(pulls, ({ repository, number }) => readConversation(repository.id, number)),
    readAt({ repositoryUrl, number }) {
      const project = projectPath(credential, repositoryUrl);
      return attempt(credential.site, aboutPull(project, number), () => readConversation(project, number));
    },
  };
}
