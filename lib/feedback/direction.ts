import type { Direction, Viewer } from '../model/verdict';
import { addresseesIn } from './addressees';
import type { Ask } from './asks';
import { type Discussion, isByAuthor, refersTo, says, type Turn, turnsBefore } from './discussion';
import { isRequested, isViewer, standingReview } from './standing';
import { isQuestion } from './wording/acts';
import * as cue from './wording/cues';
import { mentionOf } from './wording/prose';
import { sharedWords } from './wording/topic';

/** Gives, for each ask of a turn, why it is the viewer's to answer, or null if it is not. */
export function directionsIn(discussion: Discussion, turn: Turn, viewer: Viewer): (ask: Ask) => Direction | null {
  const { pull } = discussion;
  const addressees = addresseesIn(turn);
  const earlier = turnsBefore(discussion, turn);
  const mine = earlier.filter(({ speaker }) => isViewer(speaker, viewer));
  const repliedToBy = repliesIn(discussion, turn, earlier);
  const byAuthor = isByAuthor(discussion, turn);
  const ownPull = isViewer(pull.author, viewer);
  const requested = isRequested(pull, viewer);
  const spokeHere = mine.some(({ thread }) => turn.topLevel || thread === turn.thread);
  const standing = standingReview(pull, viewer);
  const objects = standing?.outcome === 'changes-requested';
  const awaitedAgain = !standing?.counts && mine.length > 0 && says(turn, cue.REVIEW_AGAIN);
  const reportsOnAll = turn.topLevel || says(turn, cue.EVERYTHING);

  return (ask) => {
    const named = addressees.get(ask.sentence) ?? [];
    const me = named.find(({ mention }) => viewer.some((self) => mentionOf(self) === mention));
    if (named.length && !me) return null;

    // "Done" is information, except to a reviewer who is due to look again.
    if (ask.reportsBack) {
      if (spokeHere && requested) return 'requested-reviewer';
      return spokeHere && objects && reportsOnAll ? 'follow-up' : null;
    }
    if (me) return me.by;

    const repliedTo = repliedToBy(ask);
    if (repliedTo && isViewer(repliedTo.speaker, viewer)) return ownPull ? 'follow-up' : 'reply';
    if (ownPull) return repliedTo ? null : !turn.topLevel && spokeHere ? 'follow-up' : 'own-pull-request';
    if (ask.expected === 'review' && (turn.topLevel || !repliedTo)) {
      if (requested) return 'requested-reviewer';
      return byAuthor && (objects || awaitedAgain) ? 'follow-up' : null;
    }
    // The author's question to the room.
    return byAuthor && !repliedTo && requested ? 'requested-reviewer' : null;
  };
}

/** Gives the earlier turn, by somebody else, that an ask without an addressee clearly answers back. */
function repliesIn(discussion: Discussion, turn: Turn, earlier: Turn[]): (ask: Ask) => Turn | undefined {
  const others = earlier.filter(({ speaker }) => speaker.id !== turn.speaker.id);
  const quoted = others.findLast((other) => refersTo(turn, other));
  const previous = others.findLast((other) =>
    turn.topLevel ? other.topLevel && other.sentences.length : other.thread === turn.thread,
  );
  const picksUp = previous ? sharedWords(turn.topic, previous.topic) : 0;

  return ({ sentence, expected }) => {
    const plain = sentence?.plain ?? '';
    const saysYou = cue.SECOND_PERSON.test(plain);
    if (isByAuthor(discussion, turn)) {
      if (quoted || !turn.topLevel) return quoted ?? previous;
      return expected !== 'review' && (saysYou || picksUp >= 2) ? previous : undefined;
    }
    const candidate = quoted ?? (turn.topLevel ? undefined : previous);
    if (!candidate || isByAuthor(discussion, candidate)) return candidate;
    // Between reviewers, changes are still asked of the author; only a question goes back to the other reviewer.
    const asksBack = expected !== 'change' && isQuestion(plain);
    return asksBack && (quoted || saysYou || picksUp > 0) ? candidate : undefined;
  };
}
