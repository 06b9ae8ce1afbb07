import type { Actor, PullRequest } from '../model/conversation';
import type { PersonSetting } from '../model/settings';
import type { Closure, Request, Verdict, Viewer } from '../model/verdict';
import { asksOf } from './asks';
import { priorityOf } from './blocking';
import { type Aimed, closureOf } from './closing';
import { directionsIn } from './direction';
import { commentersOf, type Discussion, readDiscussion, type Turn } from './discussion';
import { evidenceOf } from './evidence';
import { isRequested, isViewer } from './standing';
import { asksBeyondThreads } from './summaries';

const NORMAL = { blocking: null, rulesUnread: false };

/** The engine: everything that people have asked of the viewer on a pull request, and what became of it. */
export function judge(pull: PullRequest, viewer: Viewer, people: PersonSetting[] = [], teams: Actor[] = []): Verdict {
  const discussion = readDiscussion(pull, viewer, people);
  const requests = new Map(requestsOf(discussion, viewer).map((request) => [request.key, request]));
  const ownWords = new Set(
    discussion.turns.flatMap(({ speaker, comment }) => (isViewer(speaker, viewer) ? comment.id : [])),
  );
  for (const team of teams) {
    for (const request of requestsOf(discussion, [team])) {
      if (requests.has(request.key) || ownWords.has(request.commentId)) continue;
      requests.set(request.key, { ...request, team: team.handle, ...NORMAL });
    }
  }

  const requestedTeam = teams.find((team) => isRequested(pull, [team]));
  return {
    requests: [...requests.values()],
    reviewRequested: isRequested(pull, viewer) ? { team: null } : requestedTeam ? { team: requestedTeam.handle } : null,
    teams: pull.reviewerTeams ?? [],
    commenters: commentersOf(pull),
  };
}

function requestsOf(discussion: Discussion, viewer: Viewer): Request[] {
  const aimed = discussion.turns.flatMap((turn) => aimedAtViewer(discussion, turn, viewer) ?? []);

  const closures = new Map<Aimed, Closure | null>();
  for (const request of aimed) {
    const beyondThreads = asksBeyondThreads(discussion, request.turn, request.asks);
    if (beyondThreads.length) request.asks = beyondThreads;
    closures.set(request, beyondThreads.length ? closureOf(discussion, request, aimed, viewer) : 'covered-by-threads');
  }

  const open = aimed.filter((request) => !closures.get(request));
  return aimed.map((request): Request => {
    const { thread } = request.turn;
    const together = thread ? open.filter(({ turn }) => turn.thread === thread) : [request];
    const closure = closures.get(request) ?? (together.at(-1) === request ? null : 'superseded');
    const priority = closure ? NORMAL : priorityOf(discussion, together, viewer);
    return { ...evidenceOf(discussion.pull, request), team: null, closure, ...priority };
  });
}

function aimedAtViewer(discussion: Discussion, turn: Turn, viewer: Viewer): Aimed | null {
  if (isViewer(turn.speaker, viewer)) return null;
  const asks = asksOf(discussion, turn);
  if (!asks.length) return null;
  const directionOf = directionsIn(discussion, turn, viewer);
  const directed = asks.flatMap((ask) => {
    const direction = directionOf(ask);
    return direction ? [{ ask, direction }] : [];
  });
  const [first] = directed;
  if (!first) return null;
  return { turn, asks: directed.map(({ ask }) => ask), expected: first.ask.expected, direction: first.direction };
}
