import type { Actor, PullRequest } from '../model/conversation';
import type { PersonSetting } from '../model/settings';
import type { Request, Verdict, Viewer } from '../model/verdict';
import { priorityOf } from './blocking';
import type { Aimed } from './closing';
import { commentersOf, type Discussion, readDiscussion } from './discussion';
import { evidenceOf } from './evidence';
import { type Finding, findingsOf } from './findings';
import { withHints } from './hints';
import { isRequested, isViewer } from './standing';
import type { Weights } from './weighing';
import WEIGHTS from './weights.json';

const NORMAL = { blocking: null, rulesUnread: false };

/** The engine: everything that people have asked of the viewer on a pull request, and what became of it. */
export function judge(
  pull: PullRequest,
  viewer: Viewer,
  people: PersonSetting[] = [],
  teams: Actor[] = [],
  weights: Weights = WEIGHTS,
): Verdict {
  const discussion = readDiscussion(pull, viewer, people);
  const own = requestsOf(discussion, findingsOf(discussion, viewer, weights), viewer);
  const requests = new Map(own.map((request) => [request.key, request]));
  const ownWords = new Set(
    discussion.turns.filter(({ speaker }) => isViewer(speaker, viewer)).map(({ comment }) => comment.id),
  );
  for (const team of teams) {
    // Nothing was learned about teams, so the rules alone decide.
    for (const request of requestsOf(discussion, findingsOf(discussion, [team], null), [team])) {
      const mine = requests.get(request.key);
      if ((mine && !mine.doubt) || request.doubt || ownWords.has(request.commentId)) continue;
      requests.set(request.key, { ...request, team: team.handle, ...NORMAL });
    }
  }

  const requestedTeam = teams.find((team) => isRequested(pull, [team]));
  return {
    requests: [...requests.values()].map((request) => withHints(request, pull, viewer)),
    reviewRequested: isRequested(pull, viewer) ? { team: null } : requestedTeam ? { team: requestedTeam.handle } : null,
    teams: pull.reviewerTeams ?? [],
    commenters: commentersOf(pull),
  };
}

function requestsOf(discussion: Discussion, findings: Finding[], viewer: Viewer): Request[] {
  return findings.flatMap(({ turn, request, closure, closedBy, doubt }): Request[] => {
    if (!request) return [];
    const superseded = (): Aimed[] =>
      findings.flatMap((each) => (each.closure === 'superseded' && each.closedBy === turn && each.request) || []);
    const priority = closure || doubt ? NORMAL : priorityOf(discussion, [...superseded(), request], viewer);
    const judged: Request = Object.assign(evidenceOf(discussion.pull, request), priority, { team: null, closure });
    if (closedBy) judged.closedBy = closedBy.comment.id;
    if (doubt) judged.doubt = doubt;
    return [judged];
  });
}
