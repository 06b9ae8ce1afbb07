import type {
  PullComment,
  PullRef,
  PullRequest,
  Push,
  Repository,
  Review,
  ReviewRequest,
  Site,
  Thread,
  UnsentReply,
} from '@/lib/core/types/conversation';
import { markOf } from '@/lib/integrations/forges/common/revision';
import { toThreadLines } from './hunks';
import { type BranchRules, toApprovalState, toMarkedRequired, toMergeGate } from './merge-gate';
import { toActor } from './people';
import type {
  CommentIds,
  CommentNode,
  ConversationNode,
  MergeStateNode,
  PullRefNode,
  RepositoryNode,
  ReviewNode,
} from './schema';
import { toSize } from './stats';
import { type CommentKind, commentAnchor, commentId, pullUrl } from './urls';

const OUTCOMES = {
  COMMENTED: 'commented',
  APPROVED: 'approved',
  CHANGES_REQUESTED: 'changes-requested',
  DISMISSED: 'dismissed',
} as const;

export function toRepository({ host, site }: Site, { id, nameWithOwner: name }: RepositoryNode): Repository {
  return { forge: 'github', host, site, id, name, url: `${site}/${name}` };
}

/**
 * `known` fills in what the response lacks. Returns null if the id, number or repository is still missing. Links are
 * built, not taken from the response, so that each one leads to the forge's own host.
 */
export function toPullRef(site: Site, node: PullRefNode, known: Partial<PullRef> = {}): PullRef | null {
  // A pull request of unknown age is treated as new, so that it is read.
  const { id = known.id, number = known.number, createdAt = known.createdAt ?? Date.now(), updatedAt } = node;
  const repository = node.repository ? toRepository(site, node.repository) : known.repository;
  if (!id || !number || !repository) return null;
  // Update times have whole seconds, so a further change within a second (until `settledAt`) leaves the mark the same.
  const revision = updatedAt === undefined ? null : { mark: markOf(updatedAt), settledAt: updatedAt + 1000 };
  return { id, number, url: pullUrl(repository.url, number), createdAt, head: node.headRefOid, revision, repository };
}

/**
 * A comment's id, made from its database id. Where that is null, or an older server lacks it, it is taken from the end
 * of the comment's link, such as `#issuecomment-123`.
 */
function idOf(kind: CommentKind, { fullDatabaseId, url, id }: CommentIds): string {
  return commentId(kind, fullDatabaseId ?? url?.match(/#\D+(\d+)$/)?.[1] ?? id ?? '');
}

/** Whether a comment is a draft in a pending review. GitHub returns the user's own drafts among the replies. */
function isUnsent({ state, pullRequestReview }: CommentNode): boolean {
  return state === 'PENDING' || (state !== 'SUBMITTED' && pullRequestReview?.submittedAt === null);
}

function toUnsentReplies(comments: CommentNode[]): UnsentReply[] {
  const first = comments.find((comment) => !isUnsent(comment));
  return comments
    .filter(isUnsent)
    .flatMap(({ author }) =>
      first && author?.id ? { writerId: author.id, under: idOf('review-comment', first) } : [],
    );
}

/**
 * Infers the latest push from the last commit, since GitHub says neither who pushed nor when. The commit's date stands
 * for the time, and its committer (if unknown, the pull request's author) for the pusher. The push is returned only if
 * the pusher is the author or an assignee, who may own the pull request.
 */
function toPushes({ headRef, author, assignees, updatedAt = Infinity }: ConversationNode): Push[] {
  const commit = headRef?.target;
  if (!commit || !author?.id) return [];
  // For a commit made in the web interface, GitHub itself is the committer, so the commit's author is used.
  const committer = (commit.committedViaWeb ? commit.author : commit.committer)?.user;
  // A commit's date comes from its committer's clock, which may be ahead.
  const at = Math.min(commit.committedDate, updatedAt);
  const pusherId = committer?.id ?? author.id;
  return pusherId === author.id || assignees.nodes.some(({ id }) => id === pusherId) ? [{ pusherId, at }] : [];
}

function toReviewRequests({ timelineItems }: ConversationNode): ReviewRequest[] {
  return timelineItems.nodes.flatMap(({ createdAt: at, actor, requestedReviewer, removedReviewer }) => {
    const reviewer = toActor(requestedReviewer ?? removedReviewer ?? null);
    if (!reviewer || at === undefined) return [];
    return { reviewerId: reviewer.id, requesterId: actor?.id ?? null, at, ...(removedReviewer && { withdrawn: true }) };
  });
}

export function toPullRequest(
  ref: PullRef,
  node: ConversationNode,
  rules: BranchRules | null,
  merge?: MergeStateNode,
): PullRequest {
  const toComment = (kind: CommentKind, comment: CommentNode | ReviewNode, sentAt: number): PullComment => ({
    id: idOf(kind, comment),
    url: `${ref.url}#${commentAnchor(idOf(kind, comment))}`,
    author: toActor(comment.author),
    body: comment.body ?? '',
    sentAt,
    editedAt: comment.lastEditedAt,
    resolved: comment.isMinimized,
    reviewId: null,
  });

  const toReview = (review: ReviewNode): Review[] => {
    // A review in a state that is not known keeps its text, and counts as a plain comment.
    const { state = review.submittedAt === null ? 'PENDING' : 'COMMENTED' } = review;
    // Each reply in a thread comes wrapped in an empty review of its own.
    if (state === 'PENDING' || (state === 'COMMENTED' && !review.body)) return [];
    // A push can dismiss an approval as stale, and then there is no dismissal message. Such a review is kept as an
    // approval that does not count, because as `dismissed` any request in its text would be closed.
    const wasDismissedByPush = node.timelineItems.nodes.some(
      (event) => event.review?.id === review.id && event.previousReviewState === 'APPROVED' && !event.dismissalMessage,
    );
    const outcome = wasDismissedByPush ? 'approved' : OUTCOMES[state];
    return [
      {
        ...toComment('review', review, review.submittedAt ?? review.createdAt ?? ref.createdAt),
        outcome,
        counts: review.authorCanPushToRepository && !wasDismissedByPush,
      },
    ];
  };

  const toThreadComment = (comment: CommentNode): PullComment[] => {
    const review = comment.pullRequestReview;
    if (isUnsent(comment)) return [];
    // A comment that was drafted in a review becomes visible only when the review is submitted.
    const sentAt = Math.max(comment.createdAt, review?.submittedAt ?? 0);
    return [{ ...toComment('review-comment', comment, sentAt), reviewId: review ? idOf('review', review) : null }];
  };

  const toThread = (thread: ConversationNode['reviewThreads']['nodes'][number]): Thread => ({
    id: thread.id,
    path: thread.path,
    resolved: thread.isResolved,
    ...(thread.isOutdated && { outdated: true }),
    canReply: thread.viewerCanReply,
    canResolve: thread.isResolved ? thread.viewerCanUnresolve : thread.viewerCanResolve,
    comments: thread.comments.nodes.flatMap(toThreadComment),
    ...toThreadLines(thread, thread.comments.nodes[0]),
  });

  return {
    ...ref,
    title: node.title,
    stats: toSize(node),
    author: toActor(node.author),
    assignees: node.assignees.nodes.flatMap((assignee) => toActor(assignee) ?? []),
    draft: node.isDraft,
    ...(node.locked && { locked: true }),
    // Only its author is shown a pending review.
    ...(node.reviews.nodes.some(({ state }) => state === 'PENDING') && { hasPendingReview: true }),
    readyAt: node.timelineItems.nodes.findLast(({ readyAt }) => readyAt)?.readyAt,
    labels: node.labels?.nodes.flatMap((label) => label?.name ?? []),
    ...toApprovalState(node, rules),
    comments: node.comments.nodes.map((comment) => toComment('issue-comment', comment, comment.createdAt)),
    reviews: node.reviews.nodes.flatMap(toReview),
    threads: node.reviewThreads.nodes.map(toThread).filter(({ comments }) => comments.length > 0),
    requestedReviewers: node.reviewRequests.nodes.flatMap(({ requestedReviewer }) => toActor(requestedReviewer) ?? []),
    markedRequired: toMarkedRequired(node, rules),
    everAsked: node.timelineItems.nodes.flatMap(({ requestedReviewer }) => requestedReviewer?.id ?? []),
    reviewRequests: toReviewRequests(node),
    gate: toMergeGate(node, rules, merge),
    pushes: toPushes(node),
    unsentReplies: node.reviewThreads.nodes.flatMap(({ comments }) => toUnsentReplies(comments.nodes)),
  };
}
