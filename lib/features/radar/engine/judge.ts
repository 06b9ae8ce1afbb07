import type { Actor, PullRequest } from '@/lib/core/types/conversation';
import { assess, isPlainlyClosed, LISTED } from './assess';
import { writingsOn } from './automation';
import { priorityOf } from './blocking';
import { candidateOf } from './candidates';
import type { Classifier } from './classifier/types';
import { closureOf, type Decision, decide, type SecondOpinion, withOnePerThread } from './decide';
import { commentersOf, type Discussion, readDiscussion } from './discussion';
import { evidenceOf } from './evidence';
import { requestFactsOf } from './facts';
import { withHints } from './hints';
import { openPromisesIn } from './promises';
import { requestedReviewOn } from './requested-review';
import { isRequested, isViewer } from './reviews';
import { sentRequestsIn } from './sent-requests';
import { withSuspectedRequests } from './suspected';
import type { FeedbackRequest, Verdict, ViewerContext } from './types';

export interface JudgeOptions {
  /** Leave out the closed requests. That is much quicker, as what is plainly over need not be read. */
  openOnly?: boolean;
  secondOpinion?: SecondOpinion;
}

const NORMAL_PRIORITY = { blocking: null, rulesUnread: false };

/** The part of a verdict that lists the viewer's own comments. */
export type OwnComments = Pick<Verdict, 'promises' | 'sentRequests'>;

/** The engine: what people have asked of the viewer on a pull request, and what the viewer has promised and asked. */
export function judge(
  pull: PullRequest,
  context: ViewerContext,
  classifier: Classifier,
  options: JudgeOptions = {},
): Verdict {
  const verdict = judgeRequests(pull, context, classifier, options);
  return { ...verdict, ...judgeOwnComments(pull, verdict.requests, context, classifier) };
}

/** What the viewer has promised and not yet done, and what they have asked of other people. */
export function judgeOwnComments(
  pull: PullRequest,
  requests: FeedbackRequest[],
  context: ViewerContext,
  classifier: Classifier,
): OwnComments {
  const discussion = readDiscussion(pull, context.viewer, context.people, context.habits);
  const promises = openPromisesIn(discussion, requests, classifier);
  const sentRequests = sentRequestsIn(discussion, requests, context, classifier);
  return { ...(promises.length > 0 && { promises }), ...(sentRequests.length > 0 && { sentRequests }) };
}

/** Everything that people have asked of the viewer, and what became of it. The viewer's own comments are not listed. */
export function judgeRequests(
  pull: PullRequest,
  context: ViewerContext,
  classifier: Classifier,
  options: JudgeOptions = {},
): Verdict {
  const { viewer, people, teams, habits } = context;
  const ownDiscussion = readDiscussion(pull, viewer, people, habits);
  const ownDecisions = withSuspectedRequests(
    decisionsIn(ownDiscussion, classifier, options),
    ownDiscussion,
    context,
    classifier,
  );
  const own = requestsIn(ownDiscussion, ownDecisions, classifier, options);
  const requests = new Map(own.map((request) => [request.key, request]));
  for (const team of teams.filter((each) => isInvolved(pull, each))) {
    const discussion = readDiscussion(pull, [team], people, habits);
    const viewersIds = discussion.turns.flatMap(({ speaker, comment }) =>
      isViewer(speaker, viewer) ? comment.id : [],
    );
    const decisions = decisionsIn(discussion, classifier, { openOnly: options.openOnly });
    for (const request of requestsIn(discussion, decisions, classifier, options)) {
      const viewers = requests.get(request.key);
      if ((viewers && !viewers.doubt) || request.doubt || viewersIds.includes(request.commentId)) continue;
      requests.set(request.key, { ...request, team: team.handle, ...NORMAL_PRIORITY });
    }
  }

  return {
    requests: [...requests.values()].map((request) => withHints(request, pull, viewer)),
    reviewRequested: requestedReviewOn(pull, context),
    teams: pull.reviewerTeams ?? [],
    commenters: commentersOf(pull),
    writings: writingsOn(pull, context),
  };
}

/** Whether anybody has asked the viewer anything on a pull request, whatever became of it. */
export function hasAnyRequest(
  pull: PullRequest,
  { viewer, people, teams, habits }: ViewerContext,
  classifier: Classifier,
): boolean {
  const addressees = [viewer, ...teams.flatMap((team) => (isInvolved(pull, team) ? [[team]] : []))];
  return addressees.some((addressee) => {
    const discussion = readDiscussion(pull, addressee, people, habits);
    return discussion.turns.some((turn) => {
      const candidate = candidateOf(discussion, turn);
      if (!candidate) return false;
      return (
        classifier.asksViewer(turn.input, candidate.previous?.input, requestFactsOf(discussion, candidate)) >= LISTED
      );
    });
  });
}

/** The decision on each comment that has a link to the viewer, with all that it rests on. */
export function decisionsIn(discussion: Discussion, classifier: Classifier, options: JudgeOptions = {}): Decision[] {
  const { openOnly = false, secondOpinion } = options;
  return withOnePerThread(
    discussion.turns.flatMap((turn) => {
      const candidate =
        openOnly && isPlainlyClosed(discussion, turn, classifier) ? null : candidateOf(discussion, turn);
      const assessment = candidate && assess(discussion, candidate, classifier, openOnly);
      return assessment ? decide(discussion, assessment, classifier, secondOpinion) : [];
    }),
  );
}

function requestsIn(
  discussion: Discussion,
  decisions: Decision[],
  classifier: Classifier,
  options: JudgeOptions,
): FeedbackRequest[] {
  return decisions.flatMap((decision): FeedbackRequest[] => {
    const { turn, outcome, doubt, closing, supersededBy, bySecondOpinion } = decision;
    if (outcome === 'no-request' || (outcome === 'closed' && options.openOnly)) return [];
    const open = decisions.flatMap((each) => (each === decision || each.supersededBy === turn ? each.turn : []));
    const closedBy = (supersededBy ?? closing?.turn)?.comment.id;
    return [
      {
        ...evidenceOf(discussion, decision, classifier),
        ...(outcome === 'listed' ? priorityOf(discussion, open, classifier) : NORMAL_PRIORITY),
        team: null,
        closure: closureOf(discussion, decision, classifier),
        ...(closedBy && { closedBy }),
        ...(doubt && { doubt }),
        ...(bySecondOpinion && { bySecondOpinion }),
      },
    ];
  });
}

/** Whether a team is asked for a review, or may be mentioned. Most of a user's teams are neither. */
function isInvolved(pull: PullRequest, team: Actor): boolean {
  const comments = [...pull.comments, ...pull.reviews, ...pull.threads.flatMap((thread) => thread.comments)];
  const mention = team.mention.toLowerCase();
  return isRequested(pull, [team]) || comments.some(({ text, body }) => (text ?? body).toLowerCase().includes(mention));
}
