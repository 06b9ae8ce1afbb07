import { type CommentKind, commentAnchor, commentId, pullUrl } from '../../addresses/github';
import type { Actor, Comment, PullRef, PullRequest, Repository, Review, Site } from '../../model/conversation';
import { type BranchRules, toMergeGate } from './merge-gate';
import type {
  ActorNode,
  CommentNode,
  ConversationNode,
  Identified,
  PullRefNode,
  RepositoryNode,
  ReviewNode,
} from './schema';

const PEOPLE = new Set(['User', 'EnterpriseUserAccount']);

const OUTCOMES = {
  COMMENTED: 'commented',
  APPROVED: 'approved',
  CHANGES_REQUESTED: 'changes-requested',
  DISMISSED: 'dismissed',
} as const;

export function toRepository({ host, site }: Site, { id, nameWithOwner: name }: RepositoryNode): Repository {
  return { forge: 'github', host, site, id, name, url: `${site}/${name}` };
}

/** Links are built, not taken from the answer, so that each one leads to the forge's own host. */
export function toPullRef(site: Site, { id, number, createdAt, updatedAt, ...node }: PullRefNode): PullRef {
  const repository = toRepository(site, node.repository);
  // Times have whole seconds, so a second change in the same one does not show.
  const revision = { mark: String(updatedAt), settledAt: updatedAt + 1000 };
  return { id, number, url: pullUrl(repository.url, number), createdAt, revision, repository };
}

/** Teams go by `organisation/slug`, the one name that REST and GraphQL share. */
export function toTeam(slug: string): Actor {
  return { id: slug.toLowerCase(), handle: slug, mention: slug, name: null, kind: 'team' };
}

function toActor(node: ActorNode | null): Actor | null {
  if (node?.combinedSlug) return toTeam(node.combinedSlug);
  // "ghost" stands in for every deleted account.
  if (!node?.login || node.login === 'ghost') return null;
  const kind = PEOPLE.has(node.__typename ?? '') ? 'person' : 'other';
  return { id: node.id ?? node.login, handle: node.login, mention: node.login, name: node.name, kind };
}

/** The database id is nullable, and older servers lack it, but a comment's link ends in it too. */
function idOf(kind: CommentKind, { fullDatabaseId, url, id }: Identified): string {
  return commentId(kind, fullDatabaseId ?? url?.match(/#\D+(\d+)$/)?.[1] ?? id ?? '');
}

export function toPullRequest(ref: PullRef, node: ConversationNode, rules: BranchRules | null): PullRequest {
  const toComment = (kind: CommentKind, comment: CommentNode | ReviewNode, sentAt: number): Comment => ({
    id: idOf(kind, comment),
    url: `${ref.url}#${commentAnchor(idOf(kind, comment))}`,
    author: toActor(comment.author),
    body: comment.body,
    sentAt,
    editedAt: comment.lastEditedAt,
    resolved: comment.isMinimized,
    reviewId: null,
  });

  const toReview = (review: ReviewNode): Review[] => {
    // Each reply in a thread comes wrapped in an empty review of its own.
    const isWrapper = review.state === 'COMMENTED' && !review.body;
    if (review.state === 'PENDING' || review.submittedAt === null || isWrapper) return [];
    // A push can dismiss an approval as stale, but a push must not close what the approval asked.
    const stale = node.timelineItems.nodes.some(
      (event) => event.review?.id === review.id && event.previousReviewState === 'APPROVED' && !event.dismissalMessage,
    );
    const outcome = stale ? 'approved' : OUTCOMES[review.state];
    return [
      {
        ...toComment('review', review, review.submittedAt),
        outcome,
        counts: review.authorCanPushToRepository && !stale,
      },
    ];
  };

  const toThreadComment = (comment: CommentNode): Comment[] => {
    const review = comment.pullRequestReview;
    // The user's own unsent drafts come back among the replies.
    if (comment.state === 'PENDING' || review?.submittedAt === null) return [];
    const sentAt = Math.max(comment.createdAt, review?.submittedAt ?? 0);
    return [{ ...toComment('review-comment', comment, sentAt), reviewId: review ? idOf('review', review) : null }];
  };

  return {
    ...ref,
    title: node.title,
    author: toActor(node.author),
    draft: node.isDraft,
    comments: node.comments.nodes.map((comment) => toComment('issue-comment', comment, comment.createdAt)),
    reviews: node.reviews.nodes.flatMap(toReview),
    threads: node.reviewThreads.nodes
      .map(({ path, isResolved, comments }) => ({
        path,
        resolved: isResolved,
        comments: comments.nodes.flatMap(toThreadComment),
      }))
      .filter(({ comments }) => comments.length > 0),
    requestedReviewers: node.reviewRequests.nodes.flatMap(({ requestedReviewer }) => toActor(requestedReviewer) ?? []),
    gate: toMergeGate(node, rules),
  };
}
