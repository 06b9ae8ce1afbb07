import type { PullRequest } from '../model/conversation';
import type { Blocking, Viewer } from '../model/verdict';
import type { Aimed } from './closing';
import { type Discussion, isByAuthor } from './discussion';
import { isRequested, isViewer, standingReview, standingReviews } from './standing';

/** The proof that somebody cannot go on without the viewer. `open` is the request and any that it superseded. */
export function blockingOf(discussion: Discussion, open: Aimed[], viewer: Viewer): Blocking | null {
  const { pull } = discussion;
  for (const { turn, asks } of open) {
    const said = asks.find(({ sentence }) => sentence?.waits)?.sentence;
    if (said) return { proof: 'said', by: turn.speaker.handle, words: said.text };
  }

  const review = standingReview(pull, viewer);
  if (review?.outcome === 'changes-requested' && review.counts && pull.gate.changesRequestedBlocks) {
    // Reviewing ends a review request, so one that stands beside the review is the author asking again.
    const authorIsDone = open.some(
      ({ turn, asks }) =>
        isByAuthor(discussion, turn) &&
        turn.comment.sentAt >= review.sentAt &&
        (isRequested(pull, viewer) || asks.some(({ expected }) => expected === 'review')),
    );
    if (authorIsDone) return { proof: 'changes-requested', amongOthers: hasOtherBlockers(pull, viewer) };
  }

  const required = pull.reviewRequests.some((request) => request.required && isViewer(request.reviewer, viewer));
  return required ? { proof: 'required-reviewer', amongOthers: hasOtherBlockers(pull, viewer) } : null;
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
    pull.reviewRequests.some(({ required, reviewer }) => required && !isViewer(reviewer, viewer))
  );
}
