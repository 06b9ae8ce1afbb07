import { distinct } from '../../common/distinct';
import { judgeOpen } from '../../feedback/judge';
import { isHuman } from '../../feedback/people';
import { isRequested, standingReviews } from '../../feedback/standing';
import type { WhoseTurn } from '../../model/backlog';
import type { Actor, PullRequest, Review } from '../../model/conversation';
import type { PersonSetting } from '../../model/settings';
import type { Request } from '../../model/verdict';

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

  const [oldest, ...more] = requestsTo(pull.author, pull, people).sort((a, b) => a.askedAt - b.askedAt);
  if (oldest) {
    const { asker, words, url } = oldest;
    return { of: 'author', why: 'request', asker, words: words.slice(0, LONGEST_WORDS), url, more: more.length };
  }

  const reviewersAmong = (actors: (Actor | null)[]): Actor[] => {
    const able = actors.filter(
      (actor): actor is Actor => (actor?.kind === 'team' || isHuman(actor, people)) && actor.id !== pull.author?.id,
    );
    return distinct(able);
  };
  const authorsOf = (written: { author: Actor | null }[]): Actor[] =>
    reviewersAmong(written.map(({ author }) => author));

  const objections = standingReviews(pull).filter(({ outcome }) => outcome === 'changes-requested');
  const unmet = authorsOf(objections.filter((objection) => !isHandedBack(pull, objection, people)));
  if (unmet.length) return { of: 'author', why: 'changes-requested', by: unmet.map(({ handle }) => handle) };

  const approvers = approvalsOf(pull).map(({ author }) => author?.id);
  const isApproved = approvers.length > 0 && !pull.lacksApprovals;
  // On some forges a comment ends the request for a review, although the review is not over.
  const midway = authorsOf(
    isApproved ? [] : [...pull.reviews, ...pull.threads.flatMap(({ comments }) => comments)],
  ).filter(({ id }) => pull.everAsked?.includes(id) && !approvers.includes(id));
  const reviewers = reviewersAmong([...pull.requestedReviewers, ...authorsOf(objections), ...midway]);
  return isApproved && !reviewers.length ? { of: 'approved' } : { of: 'reviewers', reviewers };
}

/** Since the objection, the author has pushed or asked for something. A mere reply may be only a promise. */
function isHandedBack(pull: PullRequest, { author: objector, sentAt }: Review, people: PersonSetting[]): boolean {
  if (!objector) return true;
  return (
    isRequested(pull, [objector]) ||
    (pull.pushes ?? []).some(({ pusherId, at }) => pusherId === pull.author?.id && at > sentAt) ||
    requestsTo(objector, pull, people).some(({ asker, askedAt }) => asker === pull.author?.handle && askedAt > sentAt)
  );
}

function requestsTo(person: Actor | null, pull: PullRequest, people: PersonSetting[]): Request[] {
  return person ? judgeOpen(pull, [person], people).verdict.requests.filter(({ doubt }) => !doubt) : [];
}
