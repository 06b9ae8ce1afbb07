// What the viewer has said that they will do, and has not said is done.
import { recordedClosureOf } from './candidates';
import type { Classifier } from './classifier/types';
import { areInSameThread, type Discussion, turnsBefore } from './discussion';
import { listedCommentOf } from './listed-comment';
import { hasTag, sentencesTagged } from './reading';
import { sourcesOf } from './references';
import type { Turn } from './turn';
import type { OpenPromise } from './types';

export function openPromisesIn(discussion: Discussion, classifier: Classifier): OpenPromise[] {
  const own = discussion.turns.filter(({ byViewer, hasBody }) => byViewer && hasBody);
  const open = own.filter(
    (turn, at) =>
      recordedClosureOf(discussion, turn) !== 'resolved' &&
      hasTag(turn, 'promise', classifier) &&
      classifier.tagComment(turn.input).stall < 0.5 &&
      !own
        .slice(at + 1)
        .some((later) => (later.topLevel || areInSameThread(turn, later)) && hasTag(later, 'done', classifier)),
  );
  return open
    .filter((turn, at) => !open.slice(at + 1).some((later) => areInSameThread(turn, later)))
    .map((turn) => ({
      ...listedCommentOf(discussion.pull, turn, sentencesTagged(turn, 'promise', classifier), 'promise'),
      promisedTo: promiseeOf(discussion, turn),
      promisedAt: turn.comment.sentAt,
    }));
}

function promiseeOf(discussion: Discussion, turn: Turn): string | null {
  const others = turnsBefore(discussion, turn).filter(({ byViewer, hasBody }) => !byViewer && hasBody);
  const answered = others.findLast((each) => areInSameThread(each, turn) || sourcesOf(turn, discussion).includes(each));
  return answered?.speaker.handle ?? null;
}
