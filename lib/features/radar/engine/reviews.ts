import type { Actor, PullRequest, Review } from '@/lib/core/types/conversation';
import type { Viewer } from './types';

export function isViewer(actor: Actor | null, viewer: Viewer): boolean {
  return viewer.some(({ id }) => id === actor?.id);
}

export function isRequested(pull: PullRequest, viewer: Viewer): boolean {
  return pull.requestedReviewers.some((reviewer) => isViewer(reviewer, viewer));
}

/** Each person's last word on the merge. Merely commenting afterwards does not take it back; a dismissal does. */
export function standingReviews(pull: PullRequest): Review[] {
  const decisive = pull.reviews.filter(({ outcome }) => outcome !== 'commented').sort((a, b) => a.sentAt - b.sentAt);
  const latest = new Map(decisive.map((review) => [review.author?.id, review]));
  return [...latest.values()].filter(({ outcome }) => outcome !== 'dismissed');
}

export function standingReview(pull: PullRequest, viewer: Viewer): Review | undefined {
  return standingReviews(pull).find(({ author }) => isViewer(author, viewer));
}
