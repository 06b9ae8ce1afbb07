import type { Actor, PullRef, PullRequest } from '@/lib/core/types/conversation';
import { sha256Hex } from '@/lib/core/utils/hash';
import { DAY } from '@/lib/core/utils/time';
import { attempt } from '@/lib/integrations/forges/common/attempt';
import { checkCommentCount, enforceLimits } from '@/lib/integrations/forges/common/limits';
import { readEach } from '@/lib/integrations/forges/common/one-by-one';
import { markOf } from '@/lib/integrations/forges/common/revision';
import { ForgeFailure, pullSubject } from '@/lib/integrations/forges/failure';
import type { Reader } from '@/lib/integrations/forges/types';
import { archiveChecker } from './archived';
import type { Client } from './client';
import { mayHaveDrafts, readUnsentReplies } from './drafts';
import { projectPath, toPullRequest } from './mapping';
import { readReviewState } from './merge-gate';
import { authorResolver } from './people';
import { DiscussionNode, MergeRequestNode } from './schema';

type Fingerprint = NonNullable<PullRequest['fingerprint']>;

/** A fingerprint expires, because a change to a project's approval rules does not change it. */
const MAX_FINGERPRINT_AGE_MS = DAY;

/**
 * A hash that shows whether a merge request has changed since it was stored. Approvals, review requests and pushes each
 * leave a system note, so hashing the discussions covers them too.
 */
function fingerprintOf(node: MergeRequestNode, discussions: DiscussionNode[]): Fingerprint {
  return { hash: sha256Hex(markOf(node, discussions)), at: Date.now() };
}

function isUnchanged(earlier: Fingerprint | undefined, now: Fingerprint): boolean {
  return earlier?.hash === now.hash && Math.abs(now.at - earlier.at) < MAX_FINGERPRINT_AGE_MS;
}

/** Data that has already been fetched, and need not be requested again. */
interface Prefetched extends Pick<PullRequest, 'fingerprint'> {
  stored?: PullRequest;
  discussions?: DiscussionNode[];
}

function pathOf({ project_id, iid }: MergeRequestNode): string {
  return `projects/${project_id}/merge_requests/${iid}`;
}

/** `listed` holds the merge requests that this scan has listed, by id. */
export function conversationReader(
  client: Client,
  listed: ReadonlyMap<string, MergeRequestNode>,
): Pick<Reader, 'read' | 'readAt'> {
  const { credential } = client;
  const resolveAuthor = authorResolver(client);
  const isArchived = archiveChecker(client);

  /** `project` is a number or a path. */
  const readNode = (project: string, number: number): Promise<MergeRequestNode> =>
    client.get(`projects/${encodeURIComponent(project)}/merge_requests/${number}`, MergeRequestNode);

  async function readDiscussions(node: MergeRequestNode): Promise<DiscussionNode[]> {
    checkCommentCount(node.user_notes_count);
    const discussions = await client.list(`${pathOf(node)}/discussions`, DiscussionNode);
    // A conversation in which no note has a body must not pass for one in which nothing is asked.
    const written = discussions.flatMap(({ notes }) => notes).filter(({ system }) => !system);
    if (written.length && !written.some(({ hasBody }) => hasBody))
      throw new ForgeFailure({ cause: 'unreadable', detail: 'No usable value for body' });
    return discussions;
  }

  /**
   * Fetches the discussions, and returns the stored conversation if the fingerprint is unchanged. Only otherwise are
   * the other four or five requests made.
   */
  async function readListed(ref: PullRef, stored: PullRequest | undefined): Promise<PullRequest | null> {
    const inList = listed.get(ref.id);
    if (!inList) return readConversation(await readNode(ref.repository.id, ref.number), { stored });
    if (!stored && (await isArchived(inList.project_id))) return null;
    const discussions = await readDiscussions(inList);
    const fingerprint = fingerprintOf(inList, discussions);
    if (stored && isUnchanged(stored.fingerprint, fingerprint)) return stored;
    // The merge request is fetched again, because its status in a list can be stale.
    return readConversation(await readNode(ref.repository.id, ref.number), { stored, discussions, fingerprint });
  }

  async function readConversation(
    node: MergeRequestNode,
    { stored, fingerprint, ...prefetched }: Prefetched = {},
  ): Promise<PullRequest | null> {
    if (node.state !== 'opened' || (await isArchived(node.project_id))) return null;
    const discussions = prefetched.discussions ?? (await readDiscussions(node));
    const authors = new Map<number, Actor>();
    for (const { author, system } of discussions.flatMap(({ notes }) => notes))
      if (!system) authors.set(author.id, await resolveAuthor(author, stored));
    // Whether a bot opened the merge request matters only if somebody else is assigned, who would then own it.
    if (node.author && node.assignees.some(({ id }) => id !== node.author?.id)) {
      const author = await resolveAuthor(node.author, stored);
      authors.set(node.author.id, author);
      if (author.kind !== 'person')
        for (const assignee of node.assignees) authors.set(assignee.id, await resolveAuthor(assignee, stored));
    }
    const reviewState = await readReviewState(client, pathOf(node), node);
    const unsentReplies = mayHaveDrafts(credential.user?.id, node, discussions, reviewState)
      ? await readUnsentReplies(client, pathOf(node), discussions)
      : [];
    const pull = { ...toPullRequest(credential, node, discussions, authors, reviewState), unsentReplies };
    // After a temporary error no fingerprint is stored, so that the next read makes every request again.
    return enforceLimits(fingerprint && !reviewState.hasTransientError ? { ...pull, fingerprint } : pull);
  }

  return {
    read: (pulls, readStored) => readEach(pulls, async (ref) => readListed(ref, await readStored?.(ref))),
    readAt({ repositoryUrl, number }) {
      const project = projectPath(credential, repositoryUrl);
      return attempt(credential.site, pullSubject(project, number), async () =>
        readConversation(await readNode(project, number)),
      );
    },
  };
}
