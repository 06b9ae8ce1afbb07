import type { Actor, PullRequest } from '@/lib/core/types/conversation';
import { isRequested, isViewer } from './reviews';
import type { RequestedReview, ViewerContext } from './types';

/** The request for the viewer's review, or failing that for a review by a team of theirs. */
export function requestedReviewOn(pull: PullRequest, { viewer, teams }: ViewerContext): RequestedReview | null {
  const requestedTeams = teams.filter((team) => isRequested(pull, [team]));
  const isRequired = ({ id }: Actor): boolean =>
    [...pull.gate.requiredReviewers, ...(pull.markedRequired ?? [])].includes(id);
  const team = isRequested(pull, viewer) ? null : (requestedTeams.find(isRequired) ?? requestedTeams[0]);
  if (team === undefined) return null;

  const reviewers = team ? [team] : viewer;
  const latest = pull.reviewRequests?.findLast(({ reviewerId }) => reviewers.some(({ id }) => id === reviewerId));
  // Nobody is expected to review a draft, so the wait starts when it is ready.
  const requestedAt = latest && !latest.withdrawn ? Math.max(latest.at, pull.readyAt ?? 0) : undefined;
  // A forge may record a mere reply in a thread as a review, without words or a vote.
  const hasReviewed =
    pull.reviews.some(
      ({ author, outcome, body }) => isViewer(author, viewer) && (outcome !== 'commented' || body.trim() !== ''),
    ) ||
    // Where commenting leaves the request standing, only a later request shows that the viewer was asked again.
    pull.threads.some(
      ({ path, comments: [first] }) =>
        path !== null && first && isViewer(first.author, viewer) && first.sentAt < (latest?.at ?? 0),
    );
  return {
    team: team?.handle ?? null,
    ...(requestedAt !== undefined && { requestedAt }),
    ...(reviewers.some(isRequired) && { required: true }),
    ...(hasReviewed && { askedAgain: true }),
  };
}
