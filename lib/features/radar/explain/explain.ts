import type { PullComment, PullRequest } from '@/lib/core/types/conversation';
import { addresseesIn, mentionIn } from '@/lib/features/radar/engine/addressees';
import { asksOf } from '@/lib/features/radar/engine/asks';
import {
  type Discussion,
  isByAuthor,
  isOwnedBy,
  readDiscussion,
  type Turn,
} from '@/lib/features/radar/engine/discussion';
import { findingsOf } from '@/lib/features/radar/engine/findings';
import { judge } from '@/lib/features/radar/engine/judge';
import { isHuman } from '@/lib/features/radar/engine/people';
import { leadsTo } from '@/lib/features/radar/engine/references';
import { isViewer } from '@/lib/features/radar/engine/reviews';
import type { Viewer, ViewerContext } from '@/lib/features/radar/engine/types';
import WEIGHTS from '@/lib/features/radar/engine/weights.json';
import type { Explanation, Reason } from './types';

/** Every comment of a pull request with what the engine decided about it, oldest first. */
export function explainComments(pull: PullRequest, { viewer, people, teams }: ViewerContext): Explanation[] {
  const requests = new Map(judge(pull, viewer, people, teams).requests.map((each) => [each.commentId, each]));
  const discussion = readDiscussion(pull, viewer, people);
  // A turn is a comment as the engine has parsed it. For each turn that the engine scored, this holds the test on which
  // it scored lowest.
  const weakestSteps = new Map(findingsOf(discussion, viewer, WEIGHTS).map(({ turn, lacks }) => [turn, lacks]));

  const reasonFor = (comment: PullComment): Reason => {
    const turn = discussion.turns.find((each) => each.comment === comment);
    if (!comment.author) return 'deleted';
    if (!isViewer(comment.author, viewer) && !isHuman(comment.author, people)) return 'automation';
    if (!turn && comment.body.trim()) return 'generated';
    if (isViewer(comment.author, viewer)) return 'own';
    if (!turn || !comment.body.trim()) return 'no-words';
    // A turn that scored lowest on `aimed` asks for something, but not of the viewer. A turn with no link to the viewer
    // is never scored, so the wording rules decide whether it asks.
    const asksForSomething = weakestSteps.has(turn)
      ? weakestSteps.get(turn) === 'aimed'
      : asksOf(discussion, turn).some((ask) => !ask.reportsBack);
    return asksForSomething ? reasonByAddressee(discussion, turn, viewer) : reasonByContent(turn, viewer);
  };

  return [
    ...pull.comments.map((comment) => ({ comment, thread: null, outcome: null })),
    ...pull.reviews.map((comment) => ({ comment, thread: null, outcome: comment.outcome })),
    ...pull.threads.flatMap((thread) => thread.comments.map((comment) => ({ comment, thread, outcome: null }))),
  ]
    .sort((a, b) => a.comment.sentAt - b.comment.sentAt)
    .map((entry): Explanation => {
      const request = requests.get(entry.comment.id);
      return request ? { ...entry, request } : { ...entry, reason: reasonFor(entry.comment) };
    });
}

function mentions({ sentences }: Turn, viewer: Viewer): boolean {
  return sentences.some(({ plain }) => mentionIn(plain, viewer));
}

/** Why a comment that asks for something is not a request to the viewer. */
function reasonByAddressee(discussion: Discussion, turn: Turn, viewer: Viewer): Reason {
  if (mentions(turn, viewer)) return 'in-passing';
  if ([...addresseesIn(turn).values()].some((named) => named.length > 0)) return 'for-another';
  if (isOwnedBy(discussion, viewer)) return 'for-another';
  return isByAuthor(discussion, turn) ? 'not-for-viewer' : 'for-author';
}

/** Why a comment is taken to ask for nothing. A sentence's `act` is what it does, such as inform or thank. */
function reasonByContent(turn: Turn, viewer: Viewer): Reason {
  if (!turn.sentences.length) return 'set-aside';
  const acts = new Set(turn.sentences.map(({ act }) => act));
  const explainingAct = (['optional', 'rhetorical', 'command', 'information'] as const).find((act) => acts.has(act));
  if (explainingAct) return explainingAct;
  if (acts.size === 1 && acts.has('pleasantry')) return 'pleasantry';
  return mentions(turn, viewer) ? 'in-passing' : 'no-request';
}

/** The comment that a link leads to, from whichever of the pull request's pages it was copied. */
export function findLinkedComment(link: string, explanations: Explanation[]): PullComment | undefined {
  return explanations.find(({ comment }) => leadsTo(link, comment.url))?.comment;
}
