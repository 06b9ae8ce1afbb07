// What promises and sent requests have in common: both are comments of the viewer's.
import type { PullRequest } from '@/lib/core/types/conversation';
import { recordedClosureOf } from './candidates';
import type { Discussion } from './discussion';
import { locationOf } from './evidence';
import { excerptOf } from './excerpt/excerpt';
import { hashesOf, itemKey } from './identity';
import type { Segment, Turn } from './turn';
import type { ListedComment } from './types';

/** Only this many of the viewer's latest comments are judged, which bounds the cost and the size of a verdict. */
const MAX_OWN_COMMENTS = 200;

/** The viewer's comments that are neither resolved nor hidden, oldest first. */
export function unresolvedOwnTurns(discussion: Discussion): Turn[] {
  return discussion.turns
    .filter((turn) => turn.byViewer && turn.hasBody && recordedClosureOf(discussion, turn) !== 'resolved')
    .slice(-MAX_OWN_COMMENTS);
}

/** The suffix keeps a comment's key apart from the one that it has in the other list. */
export function listedCommentOf(
  pull: PullRequest,
  turn: Turn,
  suffix: 'promise' | 'waiting',
  sentences: Segment[],
  previous: Turn | undefined,
): ListedComment {
  const { comment } = turn;
  return {
    key: `${itemKey(pull, comment)}|${suffix}`,
    commentId: comment.id,
    url: comment.url,
    words: excerptOf(turn, sentences, previous),
    ...locationOf(turn),
    ...hashesOf(comment.body),
  };
}
