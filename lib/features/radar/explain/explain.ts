import type { PullComment, PullRequest } from '@/lib/core/types/conversation';
import type { Classifier } from '@/lib/features/radar/engine/classifier/types';
import type { SecondOpinion } from '@/lib/features/radar/engine/decide';
import { readDiscussion } from '@/lib/features/radar/engine/discussion';
import { decisionsIn, judgeRequests } from '@/lib/features/radar/engine/judge';
import { askingSentencesOf } from '@/lib/features/radar/engine/reading';
import { leadsTo } from '@/lib/features/radar/engine/references';
import type { ViewerContext } from '@/lib/features/radar/engine/types';
import { ownReasonsIn } from './own-reasons';
import { quoteOf, reasonForSkipped, reasonForTurn } from './reasons';
import type { Explanation } from './types';

/** Every comment of a pull request with what the engine decided about it, oldest first. */
export function explainComments(
  pull: PullRequest,
  context: ViewerContext,
  classifier: Classifier,
  secondOpinion?: SecondOpinion,
  // The open requests are judged exactly as they are for the list, so that the two cannot disagree.
  open = judgeRequests(pull, context, classifier, { openOnly: true, secondOpinion }).requests,
): Explanation[] {
  const closed = judgeRequests(pull, context, classifier, { secondOpinion }).requests.filter(({ closure }) => closure);
  const requests = new Map([...closed, ...open].map((request) => [request.commentId, request]));
  const discussion = readDiscussion(pull, context.viewer, context.people, context.habits);
  const turns = new Map(discussion.turns.map((turn) => [turn.comment, turn]));
  const decisions = decisionsIn(discussion, classifier, { secondOpinion });
  const ownReasons = ownReasonsIn(discussion, open, context, classifier);

  return [
    ...pull.comments.map((comment) => ({ comment, thread: null, outcome: null })),
    ...pull.reviews.map((comment) => ({ comment, thread: null, outcome: comment.outcome })),
    ...pull.threads.flatMap((thread) => thread.comments.map((comment) => ({ comment, thread, outcome: null }))),
  ]
    .sort((a, b) => a.comment.sentAt - b.comment.sentAt)
    .map((entry): Explanation => {
      const request = requests.get(entry.comment.id);
      const turn = turns.get(entry.comment);
      if (request) return { ...entry, request, quote: turn && quoteOf(turn, askingSentencesOf(turn, classifier)) };
      if (turn) return { ...entry, ...(ownReasons.get(turn) ?? reasonForTurn(turn, decisions, classifier)) };
      return { ...entry, reason: reasonForSkipped(entry.comment, context, discussion.suspected.get(entry.comment)) };
    });
}

/** The comment that a link leads to, from whichever of the pull request's pages it was copied. */
export function findLinkedComment(link: string, explanations: Explanation[]): PullComment | undefined {
  return explanations.find(({ comment }) => leadsTo(link, comment.url))?.comment;
}
