import type {
  Actor,
  PullRef,
  PullRequest,
  Push,
  Repository,
  Review,
  ReviewRequest,
  Site,
  Thread,
} from '@/lib/core/types/conversation';
import { splitDiscussions, toReviews, type Vote } from '@/lib/integrations/forges/common/discussions';
import { markOf } from '@/lib/integrations/forges/common/revision';
import { segmentsOf } from '@/lib/integrations/forges/common/urls';
import { type ReviewState, toMergeGate } from './merge-gate';
import { toActor } from './people';
import { toThreadLines } from './position';
import type { DiscussionNode, MergeRequestNode, NoteNode, ProjectNode, UserNode } from './schema';
import { toSize } from './stats';
import { commentAnchor, commentId, pullUrl } from './urls';

/** The texts of the system notes that GitLab adds for votes. System notes are always in English. */
const VOTE_OUTCOMES: Record<string, Review['outcome']> = {
  'approved this merge request': 'approved',
  'requested changes': 'changes-requested',
};

// These match the system notes for other events.
const PUSHED_NOTE = /^added \d+ (?:new )?commits?\b/;
const READY_NOTE = /^(?:marked this merge request as \*\*ready|unmarked as a \*\*Work In Progress)/;
const REVIEW_REQUESTED_NOTE = /^requested review from (.*?)(?: and removed |$)/;
const REVIEW_WITHDRAWN_NOTE = /(?:^| and )removed review request for (.*)$/;
const OUTDATED_NOTE = /^changed this (?:line|file) in /;

const NOT_YET_REVIEWED = new Set(['unreviewed', 'review_started', 'unapproved']);

export function toRepository({ host, site }: Site, { id, path_with_namespace: name }: ProjectNode): Repository {
  return { forge: 'gitlab', host, site, id: String(id), name, url: `${site}/${name}` };
}

/** A project's path, such as `group/project`, from its URL or that of one of its pages, which follow a `/-/`. */
export function projectPath({ site }: Site, url: string): string {
  const segments = segmentsOf(new URL(url).pathname).slice(segmentsOf(new URL(site).pathname).length);
  return segments.join('/').replace(/\/-\/.*/, '');
}

export function toPullRef(site: Site, node: MergeRequestNode): PullRef {
  const repository = toRepository(site, { id: node.project_id, path_with_namespace: projectPath(site, node.web_url) });
  return {
    id: `${node.project_id}/${node.iid}`,
    repository,
    number: node.iid,
    url: pullUrl(repository.url, node.iid),
    createdAt: node.created_at,
    head: node.sha ?? undefined,
    // A note changes the update time at most once a minute, so a change before `settledAt` may leave the mark the same.
    revision: { mark: markOf(node.updated_at, node.user_notes_count), settledAt: node.updated_at + 60_000 },
  };
}

function toThread(ref: PullRef, { id: discussionId, notes }: DiscussionNode, authors: Map<number, Actor>): Thread {
  const written = notes.filter(({ system }) => !system);
  const resolvable = written.filter((note) => note.resolvable);
  const position = written[0]?.position;
  return {
    id: discussionId,
    path: position?.new_path ?? position?.old_path ?? null,
    ...toThreadLines(position),
    // A lone comment cannot be resolved until a reply has made it a thread.
    canResolve: resolvable.length > 0,
    resolved: resolvable.length > 0 && resolvable.every(({ resolved }) => resolved),
    ...(notes.some(({ system, body }) => system && OUTDATED_NOTE.test(body)) && { outdated: true }),
    comments: written.map(({ id, author, body, created_at, internal, confidential }) => ({
      id: commentId(id),
      url: `${ref.url}#${commentAnchor(commentId(id))}`,
      author: authors.get(author.id) ?? null,
      body,
      sentAt: created_at,
      // The update time also moves on a reaction, so it is no edit time.
      editedAt: null,
      resolved: false,
      reviewId: null,
      ...((internal || confidential) && { internal: true }),
    })),
  };
}

function toVote({ system, body, author, created_at }: NoteNode): Vote[] {
  const outcome = system ? VOTE_OUTCOMES[body] : undefined;
  return outcome ? [{ author: toActor(author), outcome, sentAt: created_at }] : [];
}

function toPush({ system, body, author, created_at }: NoteNode): Push[] {
  return system && PUSHED_NOTE.test(body) ? [{ pusherId: String(author.id), at: created_at }] : [];
}

/**
 * Parses a system note such as "requested review from @kim". The note gives only usernames, so their ids come from
 * `knownUsers`. A former reviewer who has written no note is not among those, and is left out.
 */
function toReviewRequests({ system, body, author, created_at }: NoteNode, knownUsers: UserNode[]): ReviewRequest[] {
  const namedBy = (pattern: RegExp): ReviewRequest[] => {
    const named = (system && pattern.exec(body)?.[1]?.split(/[\s,]+/)) || [];
    return named
      .flatMap((name) => knownUsers.find(({ username }) => name === `@${username}`) ?? [])
      .map(({ id }) => ({ reviewerId: String(id), requesterId: String(author.id), at: created_at }));
  };
  return [
    ...namedBy(REVIEW_WITHDRAWN_NOTE).map((request) => ({ ...request, withdrawn: true })),
    ...namedBy(REVIEW_REQUESTED_NOTE),
  ];
}

/** Adds a request for each reviewer whom no system note names, at the time when they were made a reviewer. */
function withUnrecordedRequests(recorded: ReviewRequest[], { reviewers }: ReviewState): ReviewRequest[] {
  const unrecorded = reviewers.flatMap(({ user, created_at: at }) => {
    const reviewerId = String(user.id);
    const isRecorded = recorded.some((request) => request.reviewerId === reviewerId);
    return isRecorded || at === undefined ? [] : { reviewerId, requesterId: null, at };
  });
  return [...unrecorded, ...recorded].sort((a, b) => a.at - b.at);
}

/** `authors` holds, by id, the users who have been looked up to see whether they are bots. */
export function toPullRequest(
  site: Site,
  node: MergeRequestNode,
  discussions: DiscussionNode[],
  authors: Map<number, Actor>,
  reviewState: ReviewState,
): PullRequest {
  const ref = toPullRef(site, node);
  const notes = discussions.flatMap((discussion) => discussion.notes);
  const voteHistory = notes.flatMap(toVote);
  const requested = reviewState.reviewers.filter(({ state }) => NOT_YET_REVIEWED.has(state));
  // Asking again resets a reviewer's state, but their request for changes stands until they approve.
  const objecting = reviewState.reviewers.filter(
    ({ user, state }) =>
      state === 'requested_changes' ||
      (state !== 'approved' &&
        voteHistory.findLast(({ author }) => author.id === String(user.id))?.outcome === 'changes-requested'),
  );
  const currentVotes = [
    ...reviewState.approvedBy.map((user) => ({ author: toActor(user), outcome: 'approved' as const, counts: true })),
    ...objecting.map(({ user }) => ({ author: toActor(user), outcome: 'changes-requested' as const, counts: true })),
  ];
  const actorOf = (user: UserNode): Actor => authors.get(user.id) ?? toActor(user);
  const knownUsers = [...node.reviewers, ...notes.map(({ author }) => author)];
  const approvalRules = reviewState.rules?.filter(({ approvals_required }) => approvals_required > 0) ?? [];
  return {
    ...ref,
    title: node.title || `!${ref.number}`,
    author: node.author && actorOf(node.author),
    assignees: node.assignees.map(actorOf),
    draft: node.draft,
    stats: toSize(node.changes_count),
    ...(node.discussion_locked && { locked: true }),
    readyAt: notes.findLast(({ system, body }) => system && READY_NOTE.test(body))?.created_at,
    labels: node.labels,
    lacksApprovals: reviewState.rules?.some(({ approved }) => !approved),
    hasRequiredApprovals: approvalRules.length > 0 && approvalRules.every(({ approved }) => approved),
    ...splitDiscussions(discussions.map((discussion) => toThread(ref, discussion, authors))),
    reviews: toReviews(ref, voteHistory, currentVotes),
    requestedReviewers: requested.map(({ user }) => toActor(user)),
    everAsked: node.reviewers.map(({ id }) => String(id)),
    reviewRequests: withUnrecordedRequests(
      notes.flatMap((note) => toReviewRequests(note, knownUsers)),
      reviewState,
    ),
    gate: toMergeGate(node, reviewState),
    pushes: notes.flatMap(toPush),
  };
}
