import type { PersonSetting } from '@/lib/core/settings/types';
import type { Actor, PullRequest, Review } from '@/lib/core/types/conversation';
import { distinctById } from '@/lib/core/utils/distinct';
import type { WhoseTurn } from '@/lib/features/backlog/types';
import type { Classifier } from '@/lib/features/radar/engine/classifier/types';
import { judgeRequests } from '@/lib/features/radar/engine/judge';
import { isHuman, ownersOf } from '@/lib/features/radar/engine/people';
import { isRequested, standingReviews } from '@/lib/features/radar/engine/reviews';
import type { FeedbackRequest } from '@/lib/features/radar/engine/types';
import { hasHandedOver } from './hand-over';
import { commentsOf, isAskedSince, isRemovedFromReview } from './review-requests';

const MAX_QUOTE_CHARS = 300;

/** Returns the open feedback requests to these people, leaving out those that the engine is unsure of. */
type RequestsTo = (addressees: Actor[]) => FeedbackRequest[];

/** Returns the approvals that have not been replaced or dismissed, and that the forge's merge rules count. */
export function approvalsOf(pull: PullRequest): Review[] {
  return standingReviews(pull).filter(
    ({ outcome, counts, author }) => outcome === 'approved' && counts && author?.id !== pull.author?.id,
  );
}

/** Who has to act before a pull request can move. The author's turn is its assignees', if a bot opened it. */
export function whoseTurn(pull: PullRequest, people: PersonSetting[], classifier: Classifier): WhoseTurn {
  if (pull.draft) return { of: 'author', why: 'draft' };
  const owners = ownersOf(pull, people);
  const requestsTo: RequestsTo = (viewer) =>
    viewer.length
      ? judgeRequests(pull, { viewer, people, teams: [] }, classifier, { openOnly: true }).requests.filter(
          ({ doubt }) => !doubt,
        )
      : [];

  const [oldest, ...more] = requestsTo(owners.length || !pull.author ? owners : [pull.author])
    .filter((request) => !isAnsweredByAskingAgain(pull, request))
    .sort((a, b) => a.askedAt - b.askedAt);
  if (oldest) {
    const { asker, words, url } = oldest;
    return { of: 'author', why: 'request', asker, words: words.slice(0, MAX_QUOTE_CHARS), url, more: more.length };
  }

  const reviewersAmong = (actors: (Actor | null)[]): Actor[] => {
    const eligible = actors.filter(
      (actor): actor is Actor => (actor?.kind === 'team' || isHuman(actor, people)) && actor.id !== pull.author?.id,
    );
    return distinctById(eligible);
  };
  const authorsOf = (written: { author: Actor | null }[]): Actor[] =>
    reviewersAmong(written.map(({ author }) => author));
  const keepsReview = (reviewer: Actor): boolean => !hasHandedOver(pull, reviewer, owners, people);

  // An objection is a review that requests changes, and that has not been replaced or dismissed.
  const objections = standingReviews(pull).filter(({ outcome }) => outcome === 'changes-requested');
  const awaitingChanges = authorsOf(
    objections.filter((objection) => !isHandedBack(pull, objection, owners, requestsTo)),
  );
  if (awaitingChanges.length)
    return { of: 'author', why: 'changes-requested', by: awaitingChanges.map(({ handle }) => handle) };

  const approverIds = approvalsOf(pull).map(({ author }) => author?.id);
  const isApproved = approverIds.length > 0 && !pull.lacksApprovals;
  const blockingReviewers = authorsOf(objections.filter(({ counts }) => counts && pull.gate.changesRequestedBlocks));
  if (isApproved && pull.hasRequiredApprovals)
    return blockingReviewers.length ? { of: 'reviewers', reviewers: blockingReviewers } : { of: 'approved' };

  // On some forges a comment ends the request for a review, although the review is not over.
  const stillReviewing = authorsOf(
    isApproved ? [] : [...pull.reviews, ...pull.threads.flatMap(({ comments }) => comments)],
  ).filter(({ id }) => pull.everAsked?.includes(id) && !approverIds.includes(id));
  // On some forges the vote of somebody who has been taken off the review stays in the history.
  const objectors = authorsOf(
    objections.filter(({ counts, author }) => counts || (pull.everAsked?.includes(author?.id ?? '') ?? true)),
  );
  const reviewers = reviewersAmong([...pull.requestedReviewers, ...objectors, ...stillReviewing]).filter(keepsReview);
  if (reviewers.length) return { of: 'reviewers', reviewers };
  // A colleague's approval does not lift a request for changes, so the turn goes back to whoever made that request.
  const stillObjecting = distinctById([
    ...blockingReviewers,
    ...objectors.filter((objector) => !isRemovedFromReview(pull, objector)),
  ]);
  if (approverIds.length && stillObjecting.length) return { of: 'reviewers', reviewers: stillObjecting };
  if (isApproved) return { of: 'approved' };
  // If there is an approval but the merge rules need more, even the requested reviewers who handed over are waited on.
  return { of: 'reviewers', reviewers: approverIds.length ? reviewersAmong(pull.requestedReviewers) : [] };
}

/** A feedback request counts as dealt with once the person who made it has been asked to review again. */
function isAnsweredByAskingAgain(pull: PullRequest, { commentId, askedAt }: FeedbackRequest): boolean {
  const asker = commentsOf(pull).find(({ id }) => id === commentId)?.author;
  return Boolean(asker && isAskedSince(pull, asker, askedAt));
}

/**
 * Whether the turn has gone back to the reviewer who requested changes: they were asked to review again, or the author
 * has since pushed or asked them something. A plain reply does not count, since it may be only a promise.
 */
function isHandedBack(pull: PullRequest, objection: Review, owners: Actor[], requestsTo: RequestsTo): boolean {
  const { author: objector, sentAt } = objection;
  if (!objector) return true;
  const authors = [...owners, ...(pull.author ? [pull.author] : [])];
  return (
    isRequested(pull, [objector]) ||
    isAskedSince(pull, objector, sentAt) ||
    (pull.pushes ?? []).some(({ pusherId, at }) => at > sentAt && authors.some(({ id }) => id === pusherId)) ||
    requestsTo([objector]).some(
      ({ asker, askedAt }) => askedAt > sentAt && authors.some(({ handle }) => handle === asker),
    )
  );
}
