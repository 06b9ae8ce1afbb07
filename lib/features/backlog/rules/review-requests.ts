// What the history of review requests says of one reviewer: asked again, or taken off.

import type { Actor, Instant, PullComment, PullRequest, ReviewRequest } from '@/lib/core/types/conversation';
import { isRequested, standingReview } from '@/lib/features/radar/engine/reviews';

export function commentsOf({ comments, reviews, threads }: PullRequest): PullComment[] {
  return [...comments, ...reviews, ...threads.flatMap((thread) => thread.comments)];
}

function requestsFor({ reviewRequests = [] }: PullRequest, { id }: Actor): ReviewRequest[] {
  return reviewRequests.filter(({ reviewerId, withdrawn }) => reviewerId === id && !withdrawn);
}

/** Whether somebody has asked for the reviewer's review since that moment. Joining a review by oneself is no request. */
export function isAskedSince(pull: PullRequest, reviewer: Actor, since: Instant): boolean {
  const requests = requestsFor(pull, reviewer);
  if (requests.some(({ at, requesterId }) => at > since && requesterId !== reviewer.id)) return true;

  // A vote (an approval or a request for changes) clears the review request. If the reviewer has voted and is still
  // requested, they were asked again afterwards, even if the history does not show when.
  const vote = standingReview(pull, [reviewer]);
  if (!vote || !isRequested(pull, [reviewer]) || requests.some(({ at }) => at > vote.sentAt)) return false;
  return vote.sentAt >= since || (pull.pushes ?? []).some(({ at }) => at > since);
}

/** Whether the reviewer was removed from the review or declined it, and has written nothing since. */
export function isRemovedFromReview(pull: PullRequest, reviewer: Actor): boolean {
  const last = pull.reviewRequests?.findLast(({ reviewerId }) => reviewerId === reviewer.id);
  if (!last?.withdrawn || isRequested(pull, [reviewer])) return false;
  return !commentsOf(pull).some(({ author, sentAt }) => author?.id === reviewer.id && sentAt > last.at);
}
