// Where the rules' answer stands without weighing. The requirement's own cases must not hang on what training finds.
import type { Direction } from '../model/verdict';
import { addresseesIn } from './addressees';
import type { Ask } from './asks';
import { type Discussion, isByAuthor, perTurn, says, type Turn, turnsBefore } from './discussion';
import { seatOf } from './seats';
import { type Act, isAsking, isQuestion } from './wording/acts';
import * as cue from './wording/cues';
import * as hint from './wording/hints';

const wordsIn = perTurn(({ sentences }: Turn): number =>
  sentences.reduce((sum, { plain }) => sum + plain.split(' ').length, 0),
);

/** A cue says what a short comment is for. In a long one it may only be passing through. */
export function isBrief(turn: Turn): boolean {
  return wordsIn(turn) <= 28;
}

export function isTerse(turn: Turn): boolean {
  return wordsIn(turn) <= 16;
}

/** Whether the words leave no doubt that a part asks. */
export function plainlyAsks(discussion: Discussion, turn: Turn, ask: Ask): boolean {
  const { sentence, expected } = ask;
  const seat = seatOf(discussion, turn);
  if (!sentence) return seat === 'reviewer-opens' && !turn.sentences.length;
  if (sentence.waits || expected === 'acknowledgement' || cue.PING.test(sentence.plain)) return true;
  if (ask.reportsBack || !isBrief(turn)) return false;
  if (expected === 'review' || expected === 'decision') return true;
  // A question mark alone may be no more than a tone of voice.
  const opensAsQuestion = [cue.QUESTION_OPENING, hint.ASKS_WHAT, hint.ASKS_WHETHER].some((each) =>
    each.test(sentence.plain),
  );
  if ((opensAsQuestion && isQuestion(sentence.plain)) || cue.INVITATION.test(sentence.plain))
    return isTerse(turn) || !isByAuthor(discussion, turn);
  if (seat === 'reviewer-objects' || (seat === 'reviewer-approves' && expected === 'answer' && isTerse(turn)))
    return true;
  if (hint.POLITE.test(sentence.plain) && addresseesIn(turn).get(sentence)?.length) return true;
  if (seat === 'reviewer-comes-back') return isTerse(turn) && /^but\b/.test(sentence.plain);
  if (seat === 'reviewer-opens' || seat === 'reviewer-goes-on')
    return (isAsking(sentence) || hint.LIKEWISE.test(sentence.plain)) && !says(turn, hint.LATER);
  return (
    seat === 'reviewer-remarks' &&
    isAsking(sentence) &&
    isTerse(turn) &&
    (turn.sentences.length === 1 || cue.IMPERATIVE.test(sentence.plain))
  );
}

/** Whether a comment in which the rules find no request is plainly something else. */
export function plainlyAsksNothing(turn: Turn): boolean {
  const does = (...acts: Act[]): boolean => turn.sentences.some(({ act }) => acts.includes(act));
  if (isBrief(turn) && does('rhetorical') && !says(turn, hint.SUGGESTS)) return true;
  const isExplained = !does('change', 'no-action') && (!does('remark') || turn.sentences[0]?.act === 'pleasantry');
  const mayHint = [hint.SUGGESTS, hint.BETTER, hint.PREFERS, hint.CRITICISES, hint.GUESSES].some((each) =>
    says(turn, each),
  );
  return isTerse(turn) && turn.sentences.length > 0 && isExplained && (does('optional') || !mayHint);
}

/** A reply in the reviewer's own thread, or word that all is done. One fix, reported to the room, may be just news. */
export function isPlainReport(turn: Turn, direction: Direction | null): boolean {
  return !turn.topLevel || says(turn, cue.EVERYTHING) || direction === 'follow-up';
}

export function isPlainlyAimed(
  discussion: Discussion,
  turn: Turn,
  ask: Ask,
  direction: Direction | null,
  isOnlyMentioned: boolean,
): boolean {
  if (ask.reportsBack) return false;
  const mentionsAnybody = turn.sentences.some(({ plain }) => plain.includes('@'));
  const isAddressed = Boolean(addresseesIn(turn).get(ask.sentence)?.length);
  if (isAddressed) return isBrief(turn);
  if (!direction) return isBrief(turn) && isOnlyMentioned;
  if (mentionsAnybody) return false;
  if (ask.expected === 'review') return isBrief(turn);
  // With no third person near, there is nobody else whom it could be for.
  const isNear = (each: Turn): boolean =>
    turn.quotes.length > 0 || (turn.topLevel ? each.topLevel : each.thread === turn.thread);
  const voices = new Set([turn, ...turnsBefore(discussion, turn).filter(isNear)].map(({ speaker }) => speaker.id));
  return voices.add(discussion.pull.author?.id ?? '').size <= 2;
}
