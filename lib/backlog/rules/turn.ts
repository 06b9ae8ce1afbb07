import { isGenerated } from '../../feedback/generated';
import { judgeOpen } from '../../feedback/judge';
import { isHuman } from '../../feedback/people';
import { isRequested, standingReviews } from '../../feedback/standing';
import type { WhoseTurn } from '../../model/backlog';
import type { Actor, PullRequest, Review } from '../../model/conversation';
import type { PersonSetting } from '../../model/settings';

const LONGEST_WORDS = 300;

/** The approvals that stand, and that the forge counts. */
export function approvalsOf(pull: PullRequest): Review[] {
  return standingReviews(pull).filter(
    ({ outcome, counts, author }) => outcome === 'approved' && counts && author?.id !== pull.author?.id,
  );
}

/** Who has to act before a pull request can move. */
export function whoseTurn(pull: PullRequest, people: PersonSetting[]): WhoseTurn {
  if (pull.draft) return { of: 'author', why: 'draft' };

  const requests = pull.author ? judgeOpen(pull, [pull.author], people).verdict.requests : [];
  const [oldest, ...more] = requests.filter(({ doubt }) => !doubt).sort((a, b) => a.askedAt - b.askedAt);
  if (oldest) {
    const { asker, words, url } = oldest;
    return { of: 'author', why: 'request', asker, words: words.slice(0, LONGEST_WORDS), url, more: more.length };
  }

  const reviewersAmong = (actors: (Actor | null)[]): Actor[] => {
    const able = actors.filter(
      (actor): actor is Actor => (actor?.kind === 'team' || isHuman(actor, people)) && actor.id !== pull.author?.id,
    );
    return [...new Map(able.map((actor) => [actor.id, actor])).values()];
  };
  const authorsOf = (written: { author: Actor | null }[]): Actor[] =>
    reviewersAmong(written.map(({ author }) => author));

  const objections = standingReviews(pull).filter(({ outcome }) => outcome === 'changes-requested');
  const unmet = authorsOf(objections.filter((objection) => !isHandedBack(pull, objection)));
  if (unmet.length) return { of: 'author', why: 'changes-requested', by: unmet.map(({ handle }) => handle) };

  const asked = reviewersAmong([...pull.requestedReviewers, ...authorsOf(objections)]);
  if (asked.length) return { of: 'reviewers', reviewers: asked };
  const approvers = approvalsOf(pull).map(({ author }) => author?.id);
  if (approvers.length && !pull.lacksApprovals) return { of: 'approved' };

  // On some forges a comment ends the request for a review, although the review is not over.
  const opened = pull.threads.flatMap(({ path, comments }) => (path === null ? [] : comments.slice(0, 1)));
  return {
    of: 'reviewers',
    reviewers: authorsOf([...pull.reviews, ...opened]).filter(({ id }) => !approvers.includes(id)),
  };
}

/** Since the objection, the author has asked for another review, pushed or replied. */
function isHandedBack(pull: PullRequest, { author: objector, sentAt }: Review): boolean {
  const comments = [...pull.comments, ...pull.threads.flatMap((thread) => thread.comments)];
  return (
    (objector !== null && isRequested(pull, [objector])) ||
    (pull.pushes ?? []).some(({ at }) => at > sentAt) ||
    comments.some((each) => each.author?.id === pull.author?.id && each.sentAt > sentAt && !isGenerated(each))
  );
}
