import type { PullRequest } from '@/lib/core/types/conversation';
import type { Classifier } from './classifier/types';
import type { Discussion } from './discussion';
import { openingAt } from './excerpt/write';
import { hasTag, isForAnother, requestKindOf, sentencesTagged } from './reading';
import { isRequested, isViewer, standingReview, standingReviews } from './reviews';
import type { Turn } from './turn';
import type { Blocking, FeedbackRequest, Viewer } from './types';

type Priority = Pick<FeedbackRequest, 'blocking' | 'rulesUnread'>;

/** The proof that somebody cannot go on without the viewer. `open` is the request and any that it superseded. */
export function priorityOf({ pull, viewer, viewerOwns }: Discussion, open: Turn[], classifier: Classifier): Priority {
  const proved = (blocking: Blocking): Priority => ({ blocking, rulesUnread: false });
  for (const turn of open) {
    const said = sentencesTagged(turn, 'blocked', classifier).find((sentence) => !isForAnother(sentence));
    if (said) return proved({ proof: 'said', by: turn.speaker.handle, words: openingAt(turn, said.index) });
  }

  const review = standingReview(pull, viewer);
  const requested = isRequested(pull, viewer);
  const handsBack = (turn: Turn): boolean =>
    ['review', 'decision'].includes(requestKindOf(turn, classifier)) ||
    (turn.topLevel && hasTag(turn, 'done', classifier));
  // Reviewing ends a review request, so one that stands beside the review is the author asking again.
  const authorIsDone =
    review?.outcome === 'changes-requested' &&
    open.some((turn) => turn.byAuthor && turn.comment.sentAt >= review.sentAt && (requested || handsBack(turn)));
  const amongOthers = hasOtherBlockers(pull, viewer);
  if (authorIsDone && review.counts && pull.gate.changesRequestedBlocks)
    return proved({ proof: 'changes-requested', amongOthers });
  // While the viewer's objection stands, or the pull request is their own, their approval is not what is missing.
  const isTheirTurn = !viewerOwns && (authorIsDone || review?.outcome !== 'changes-requested' || !review.counts);
  if (isTheirTurn && viewer.some(({ id }) => pull.gate.requiredReviewers.includes(id)))
    return proved({ proof: 'required-reviewer', amongOthers });
  return { blocking: null, rulesUnread: pull.gate.rulesUnread && (authorIsDone || requested) };
}

/** Whether the merge would still be stopped if the viewer approved now. */
function hasOtherBlockers(pull: PullRequest, viewer: Viewer): boolean {
  const { gate } = pull;
  const others = standingReviews(pull).filter(({ author, counts }) => counts && !isViewer(author, viewer));
  const approvals = others.filter(({ outcome }) => outcome === 'approved').length;
  return (
    pull.draft ||
    gate.blockedOtherwise ||
    approvals + 1 < gate.approvalsRequired ||
    (gate.changesRequestedBlocks && others.length > approvals) ||
    (gate.threadsMustBeResolved && pull.threads.some(({ resolved }) => !resolved)) ||
    gate.requiredReviewers.some((required) => !viewer.some(({ id }) => id === required))
  );
}
