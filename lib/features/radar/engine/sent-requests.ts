// What the viewer has asked of other people. Each comment is judged as the radar of the person asked would judge it.
import type { Actor } from '@/lib/core/types/conversation';
import { distinctById } from '@/lib/core/utils/distinct';
import { assess, LISTED } from './assess';
import { candidateOf, recordedClosureOf } from './candidates';
import type { Classifier } from './classifier/types';
import { type Decision, decide } from './decide';
import { areInSameThread, type Discussion, readDiscussion, turnsBefore } from './discussion';
import { listedCommentOf } from './listed-comment';
import { askingSentencesOf } from './reading';
import { isViewer } from './reviews';
import type { Turn } from './turn';
import type { SentRequest, ViewerContext } from './types';

export function sentRequestsIn(discussion: Discussion, context: ViewerContext, classifier: Classifier): SentRequest[] {
  const { pull, turns } = discussion;
  const sides = new Map<string, Discussion>();
  function decisionFor(addressee: Actor, { comment }: Turn): Decision | null {
    const side = sides.get(addressee.id) ?? readDiscussion(pull, [addressee], context.people, context.habits);
    sides.set(addressee.id, side);
    const turn = side.turns.find((each) => each.comment === comment);
    const candidate = turn && candidateOf(side, turn);
    const assessment = candidate && assess(side, candidate, classifier, false);
    return assessment && assessment.asks >= LISTED ? decide(side, assessment, classifier) : null;
  }

  const sent = turns.flatMap((turn) => {
    if (!turn.byViewer || !turn.hasBody || recordedClosureOf(discussion, turn)) return [];
    const asked = addresseesOf(discussion, turn).flatMap((addressee) => {
      const decision = decisionFor(addressee, turn);
      return decision ? { addressee, decision } : [];
    });
    const closing = asked.find(({ decision }) => decision.closing)?.decision.closing;
    if (
      !asked.length ||
      closing?.by === 'asker' ||
      (!closing && asked.some(({ decision }) => decision.outcome !== 'listed'))
    )
      return [];
    const answer = closing?.turn;
    const isSeen =
      answer && turns.slice(answer.index).some((each) => each.byViewer && (each.vote || each.thread === turn.thread));
    return isSeen ? [] : { turn, answer, askedOf: asked.map(({ addressee }) => addressee) };
  });
  return sent
    .filter(({ turn }, at) => !sent.slice(at + 1).some((later) => areInSameThread(turn, later.turn)))
    .map(({ turn, answer, askedOf }) => ({
      ...listedCommentOf(pull, turn, askingSentencesOf(turn, classifier), 'waiting'),
      askedOf: askedOf.map(({ id, handle, mention }) => ({ id, handle, mention })),
      askedAt: turn.comment.sentAt,
      ...(answer && {
        answer: {
          commentId: answer.comment.id,
          url: answer.comment.url,
          by: answer.speaker.handle,
          words: answer.text.sentences
            .map(({ text }) => text)
            .join(' ')
            .slice(0, 280),
          at: answer.comment.sentAt,
        },
      }),
    }));
}

function addresseesOf(discussion: Discussion, turn: Turn): Actor[] {
  const { pull, viewer, owners, turns } = discussion;
  const known = [...owners, ...pull.requestedReviewers, ...turns.map(({ speaker }) => speaker)];
  const named = known.filter(({ id }) => turn.namings.some(({ personId }) => personId === id));
  const lastVoice = turnsBefore(discussion, turn).findLast((each) => !each.byViewer && each.thread === turn.thread);
  return distinctById([
    ...named,
    ...owners,
    ...(lastVoice ? [lastVoice.speaker] : []),
    ...pull.requestedReviewers,
  ]).filter((actor) => !isViewer(actor, viewer));
}
