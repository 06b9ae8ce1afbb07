import type { Actor, PullRef, PullRequest, Repository, Site, Thread } from '@/lib/core/types/conversation';
import { splitDiscussions, toReviews } from '@/lib/integrations/forges/common/discussions';
import { markOf } from '@/lib/integrations/forges/common/revision';
import { segmentsOf } from '@/lib/integrations/forges/common/urls';
import { outcomeOf, propertyOf, toPush, toReviewRequests, toVote } from './events';
import { type Policies, toMergeGate } from './merge-gate';
import { toActor, withMentionsNamed } from './people';
import { toThreadLines } from './position';
import type { ProjectNode, PullNode, RepositoryNode, ThreadNode } from './schema';
import { commentId, encodePath, pullUrl } from './urls';

/** A thread that is active, pending or without a status is open. */
const RESOLVED_STATUSES = new Set(['fixed', 'wontFix', 'closed', 'byDesign']);

/** A whole project is saved as a `Repository` whose `id` equals its `projectId`. */
export function toProject({ host, site }: Site, { id, name }: ProjectNode): Repository {
  const organisation = segmentsOf(site).at(-1);
  return {
    forge: 'azure-devops',
    host,
    site,
    id,
    projectId: id,
    name: `${organisation}/${name}`,
    url: `${site}/${encodePath(name)}`,
  };
}

export function toRepository(site: Site, { id, name, project }: RepositoryNode): Repository {
  const projectEntry = toProject(site, project);
  return {
    ...projectEntry,
    id,
    name: `${projectEntry.name}/${name}`,
    url: `${projectEntry.url}/_git/${encodePath(name)}`,
  };
}

export function toPullRef(site: Site, { pullRequestId: number, creationDate, ...node }: PullNode): PullRef {
  const repository = toRepository(site, node.repository);
  const votes = node.reviewers.map(({ id, vote, isRequired, hasDeclined }) => [id, vote, isRequired, hasDeclined]);
  const head = node.lastMergeSourceCommit?.commitId;
  const listedFields = [node.title, node.isDraft, node.mergeStatus, head, votes];
  return {
    id: `${repository.id}/${number}`,
    repository,
    number,
    url: pullUrl(repository.url, number),
    createdAt: creationDate,
    head,
    // There is no update time, so the mark that shows a change is made from the listed fields. It changes with votes,
    // pushes and the like, but never with a comment.
    revision: { mark: markOf(...listedFields, ...(node.labels ?? [])), settledAt: 0 },
  };
}

function toThread(ref: PullRef, thread: ThreadNode, people: Actor[]): Thread {
  // A thread with a `CodeReviewThreadType` records an event, and its first comment is generated. That comment is
  // skipped by position, because a vote's is written in the voter's name. A null comment is deleted or generated.
  const written = thread.comments.slice(thread.properties.CodeReviewThreadType ? 1 : 0).filter((each) => each !== null);
  return {
    id: String(thread.id),
    path: thread.threadContext?.filePath.replace(/^\//, '') ?? null,
    ...toThreadLines(thread),
    // A thread that records an event has no status to set.
    canResolve: !thread.properties.CodeReviewThreadType,
    resolved: RESOLVED_STATUSES.has(thread.status),
    comments: written
      .sort((a, b) => a.publishedDate - b.publishedDate)
      .map(({ id, author, content, publishedDate, lastContentUpdatedDate = publishedDate }) => {
        const text = withMentionsNamed(content, people);
        return {
          id: commentId(thread.id, id),
          url: `${ref.url}?discussionId=${thread.id}`,
          author: toActor(author),
          body: content,
          ...(text !== content && { text }),
          sentAt: publishedDate,
          editedAt: lastContentUpdatedDate > publishedDate ? lastContentUpdatedDate : null,
          resolved: false,
          reviewId: null,
        };
      }),
  };
}

export function toPullRequest(
  site: Site & { user: Actor | null },
  node: PullNode,
  threads: ThreadNode[],
  policies: Policies,
): PullRequest {
  const ref = toPullRef(site, node);
  const threadIdentities = threads
    .flatMap(({ comments, identities }) => [
      ...comments.map((comment) => comment?.author),
      ...Object.values(identities),
    ])
    .filter((identity) => identity !== undefined);
  const people = [
    ...[node.createdBy, ...node.reviewers, ...threadIdentities].map(toActor),
    ...(site.user ? [site.user] : []),
  ];
  // Reviewers stay listed after they vote or decline. A group (`isContainer`) only repeats the vote of a member.
  const reviewing = node.reviewers.filter(({ hasDeclined }) => !hasDeclined);
  const voters = reviewing.filter(({ isContainer }) => !isContainer);
  const currentVotes = voters
    .filter(({ vote }) => vote !== 0)
    .map((voter) => ({
      author: toActor(voter),
      outcome: outcomeOf(voter.vote),
      counts: voter.vote > 0 || voter.isRequired || Boolean(policies?.downvotesBlock),
    }));
  const voteHistory = threads.flatMap((thread) => toVote(thread, voters.map(toActor)));
  return {
    ...ref,
    title: node.title || `!${ref.number}`,
    author: toActor(node.createdBy),
    draft: node.isDraft,
    // Entering and leaving draft both leave such a thread. So unless the pull request is a draft now, the last one
    // shows when it was published.
    readyAt: threads.findLast((thread) => propertyOf(thread, 'ThreadType') === 'IsDraftUpdate')?.publishedDate,
    lacksApprovals: policies?.lacksApprovals,
    hasRequiredApprovals: policies?.hasRequiredApprovals,
    labels: node.labels?.map(({ name }) => name),
    ...splitDiscussions(threads.map((thread) => toThread(ref, thread, people))),
    reviews: toReviews(ref, voteHistory, currentVotes),
    requestedReviewers: reviewing.filter(({ vote }) => vote === 0).map(toActor),
    markedRequired: reviewing.filter(({ vote, isRequired }) => vote === 0 && isRequired).map(({ id }) => id),
    reviewRequests: threads.flatMap((thread) => toReviewRequests(thread, voteHistory)),
    reviewerTeams: node.reviewers.filter(({ isContainer }) => isContainer).map(toActor),
    postsClosedThreads: true,
    gate: toMergeGate(node, policies),
    pushes: threads.flatMap(toPush),
  };
}
