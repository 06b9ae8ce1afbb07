import type { PullRequest } from '../model/conversation';
import type { PersonSetting } from '../model/settings';
import type { Closure, Request, Verdict, Viewer } from '../model/verdict';
import { asksOf } from './asks';
import { blockingOf } from './blocking';
import { type Aimed, closureOf } from './closing';
import { directionsIn } from './direction';
import { commentersOf, type Discussion, readDiscussion, type Turn } from './discussion';
import { contentHash, itemKey, wordingHash } from './identity';
import { isRequested, isViewer } from './standing';
import { asksBeyondThreads } from './summaries';

const LONGEST_EXCERPT = 280;

/** The engine: everything that people have asked of the viewer on a pull request, and what became of it. */
export function judge(pull: PullRequest, viewer: Viewer, people: PersonSetting[] = []): Verdict {
  const discussion = readDiscussion(pull, viewer, people);
  const aimed = discussion.turns.flatMap((turn) => aimedAtViewer(discussion, turn, viewer) ?? []);

  const closures = new Map<Aimed, Closure | null>();
  for (const request of aimed) {
    const beyondThreads = asksBeyondThreads(discussion, request.turn, request.asks);
    if (beyondThreads.length) request.asks = beyondThreads;
    closures.set(request, beyondThreads.length ? closureOf(discussion, request, aimed, viewer) : 'covered-by-threads');
  }

  const open = aimed.filter((request) => !closures.get(request));
  const requests = aimed.map((request): Request => {
    const { thread } = request.turn;
    const together = thread ? open.filter(({ turn }) => turn.thread === thread) : [request];
    const closure = closures.get(request) ?? (together.at(-1) === request ? null : 'superseded');
    return {
      ...evidenceOf(pull, request),
      closure,
      blocking: closure ? null : blockingOf(discussion, together, viewer),
    };
  });
  return { requests, reviewRequested: isRequested(pull, viewer), commenters: commentersOf(pull) };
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

function evidenceOf(
  pull: PullRequest,
  { turn, asks, expected, direction }: Aimed,
): Omit<Request, 'closure' | 'blocking'> {
  const { comment, thread } = turn;
  const asking = [...new Set(asks.flatMap(({ sentence }) => sentence ?? []))];
  const whole = turn.sentences.map(({ text }) => text).join(' ');
  // A short comment reads best whole; of a long one, only the sentences that ask are shown.
  const words = whole.length > LONGEST_EXCERPT && asking.length ? asking.map(({ text }) => text).join(' ') : whole;
  return {
    key: itemKey(pull, comment),
    commentId: comment.id,
    url: comment.url,
    asker: turn.speaker.handle,
    words: shorten(words || comment.body.replace(/^```.*$/gm, '').trim()),
    expected,
    direction,
    askedAt: comment.sentAt,
    sourceUpdatedAt: comment.editedAt ?? comment.sentAt,
    contentHash: contentHash(comment.body),
    wordingHash: wordingHash(comment.body),
    thread: thread && { path: thread.path, commentIds: thread.comments.map(({ id }) => id) },
  };
}

function shorten(words: string): string {
  return words.length > LONGEST_EXCERPT ? `${words.slice(0, LONGEST_EXCERPT).toWellFormed().trimEnd()}…` : words;
}
