import type { Closure, Direction, Expected, Viewer } from '../model/verdict';
import { addresseesIn, speaksTo } from './addressees';
import { type Ask, asksOf } from './asks';
import { approves, type Discussion, refersTo, says, type Turn, turnsAfter, turnsBefore } from './discussion';
import { atOneSitting } from './sittings';
import { isViewer } from './standing';
import type { Act } from './wording/acts';
import * as cue from './wording/cues';
import { sharedWords } from './wording/topic';

/** A turn that asks something of the viewer. */
export interface Aimed {
  turn: Turn;
  asks: Ask[];
  expected: Expected;
  direction: Direction;
}

/** What the forge itself records as the end of a comment. */
export function closedAtOnce({ pull }: Discussion, { comment, thread, verdict }: Turn): Closure | null {
  if (thread?.resolved || comment.resolved) return 'resolved';
  const sentWith = verdict ?? pull.reviews.find(({ id }) => id === comment.reviewId);
  return sentWith?.outcome === 'dismissed' ? 'dismissed' : null;
}

/** How a later turn ends a request by the rules. Pushes, reactions and time are not in the model, so end nothing. */
export function closedBy(
  discussion: Discussion,
  request: Aimed,
  later: Turn,
  all: Aimed[],
  viewer: Viewer,
): Closure | null {
  // What is asked of a team is answered by anybody but the asker.
  const answers =
    viewer[0]?.kind === 'team' ? later.speaker.id !== request.turn.speaker.id : isViewer(later.speaker, viewer);
  return (answers ? closedByViewer : closedByOther)(discussion, request, later, all);
}

function closedByViewer(discussion: Discussion, request: Aimed, later: Turn, all: Aimed[]): Closure | null {
  const { turn, asks } = request;
  const comments = later.topLevel ? isMaterial(later) : later.thread?.comments[0] === later.comment;
  const reviews = later.verdict !== null || (turn.topLevel && comments);
  const wanted = new Set(asks.map(({ expected }) => expected));
  if (reviews && wanted.has('review') && !wanted.has('answer') && !wanted.has('decision')) return 'reviewed';
  if (!isMaterial(later)) return null;
  if ((turn.thread && later.thread === turn.thread) || refersTo(later, turn)) return 'answered';
  return turn.topLevel && later.topLevel && answersUnthreaded(discussion, request, later, all) ? 'answered' : null;
}

export function isMaterial(turn: Turn): boolean {
  const isEmpty = !turn.comment.body.trim();
  const onlyStalls = turn.sentences.length <= 2 && says(turn, cue.HOLDING);
  const onlyCommands = turn.sentences.length > 0 && turn.sentences.every(({ act }) => act === 'command');
  return !isEmpty && !onlyStalls && !onlyCommands;
}

/** Outside a thread, a comment answers a request only if something ties it to that request and to no other. */
function answersUnthreaded(discussion: Discussion, request: Aimed, reply: Turn, all: Aimed[]): boolean {
  const { turn, expected } = request;
  if (expected === 'change' && says(reply, cue.ADDRESSED) && says(reply, cue.EVERYTHING)) return true;

  const { topic } = reply;
  const overlap = (other: Turn): number => sharedWords(topic, other.topic);
  const earlier = turnsBefore(discussion, reply).filter(({ topLevel }) => topLevel);
  if (speaksTo(reply, turn.speaker)) {
    const fromAsker = all.filter((each) => each.turn.speaker.id === turn.speaker.id && earlier.includes(each.turn));
    return overlap(turn) > 0 || !fromAsker.some((each) => overlap(each.turn) > 0);
  }
  const meantForAnother =
    addresseesIn(reply).get(null)?.length ||
    earlier.some(
      (other) => other.speaker.id !== reply.speaker.id && (refersTo(reply, other) || speaksTo(reply, other.speaker)),
    );
  if (meantForAnother) return false;
  // One shared word is enough only for a request of very few.
  if (overlap(turn) >= (turn.topic.size <= 3 ? 1 : 2)) return true;
  if (!comesNext(discussion, turn, reply)) return false;
  const bareReport = says(reply, cue.ADDRESSED) && topic.size <= (expected === 'change' ? 2 : 1);
  return (
    overlap(turn) > 0 || bareReport || says(reply, cue.ANSWER) || (expected === 'review' && says(reply, cue.PLEASANTRY))
  );
}

/** Nobody but the asker said anything outside the threads in between. */
export function comesNext(discussion: Discussion, turn: Turn, later: Turn): boolean {
  const next = turnsAfter(discussion, turn).find(
    (each) => each === later || (each.topLevel && each.sentences.length > 0 && each.speaker.id !== turn.speaker.id),
  );
  return next === later;
}

function closedByOther(discussion: Discussion, { turn, expected }: Aimed, later: Turn, all: Aimed[]): Closure | null {
  const byAsker = later.speaker.id === turn.speaker.id;
  const does = (act: Act): boolean => later.sentences.some((sentence) => sentence.act === act);
  const hasMore = (): boolean => asksOf(discussion, later).length > 0 || says(later, cue.RESERVATION);
  if (byAsker && !atOneSitting(turn.comment, later.comment) && approves(later) && !hasMore()) return 'asker-approved';

  // Outside a thread, "never mind" is about the latest request only.
  const followsOn = (): boolean =>
    turn.topLevel &&
    later.topLevel &&
    comesNext(discussion, turn, later) &&
    !all.some((each) => each.turn.topLevel && isBetween(discussion, each.turn, turn, later));
  const inItsThread = turn.thread !== null && later.thread === turn.thread;
  if (!inItsThread && !followsOn() && !refersTo(later, turn)) return null;
  if (does('no-action')) return 'no-action-needed';
  if (byAsker && does('withdrawal')) return 'withdrawn';
  // Thanks from somebody who waits for a review is only manners.
  if (!byAsker || !inItsThread || expected === 'review' || hasMore()) return null;
  return does('pleasantry') || does('optional') ? 'asker-satisfied' : null;
}

function isBetween({ turns }: Discussion, turn: Turn, first: Turn, last: Turn): boolean {
  const index = turns.indexOf(turn);
  return turns.indexOf(first) < index && index < turns.indexOf(last);
}
