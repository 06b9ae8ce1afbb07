// Which comments could be requests to the viewer, and which later comments could close them. No wording is read here.
import { areInSameThread, type Discussion, haveSameSpeaker, turnsBefore } from './discussion';
import { isPostedClosed, isPostedReview } from './generated';
import { sharedTerms, sourcesOf } from './references';
import { isRequested } from './reviews';
import { areSentTogether } from './timeline';
import type { Turn } from './turn';
import type { Closure, Direction } from './types';

/** The classifier is asked about at most this many later comments for one request. */
const MAX_CLASSIFIED_RESPONSES = 12;
const ONLY_MENTIONS = /^(?:\/?cc\b|@\w+\b|[\s:,.])+$/i;

/** A comment by somebody else that has a link to the viewer. */
export interface Candidate {
  turn: Turn;
  /** Why it would be the viewer's to answer. */
  direction: Direction;
  /** The comment before it in its thread. */
  previous: Turn | undefined;
}

/** A later comment or vote that could close a request. */
export interface Response {
  turn: Turn;
  /** `addressee` is the viewer, or somebody who can answer in their place. */
  by: 'addressee' | 'asker' | 'other';
  /**
   * `reply`: the addressee's, in the request's thread or quoting or linking it, which closes it unless it only stalls.
   * `approval`: the asker's, later and without a word, which closes it. `new-review`: the asker's next review by this
   * extension, which replaces their last. `unknown`: the classifier has to tell.
   */
  kind: 'reply' | 'approval' | 'new-review' | 'unknown';
}

/** The closure that the forge itself records for a comment. */
export function recordedClosureOf({ pull }: Discussion, { comment, thread, vote }: Turn): Closure | null {
  if ((thread?.resolved && !isPostedClosed(pull, thread)) || comment.resolved) return 'resolved';
  const sentWith = vote ?? pull.reviews.find(({ id }) => id === comment.reviewId);
  return sentWith?.outcome === 'dismissed' ? 'dismissed' : null;
}

export function candidateOf(discussion: Discussion, turn: Turn): Candidate | null {
  if (turn.byViewer || !turn.hasBody || turn.text.parts.every((part) => part === 'quotation')) return null;
  const earlier = turnsBefore(discussion, turn).filter(({ hasBody }) => hasBody);
  const direction = directionOf(discussion, turn, earlier);
  const previous = earlier.findLast((each) => areInSameThread(each, turn) && each.segments.length > 0);
  return direction && { turn, direction, previous };
}

function directionOf(discussion: Discussion, turn: Turn, earlier: Turn[]): Direction | null {
  const { pull, viewer, viewerOwns } = discussion;
  const namings = turn.namings.filter(({ role }) => role === 'viewer');
  if (namings.length) return namings.some(({ by }) => by === 'mention') ? 'mention' : 'named';
  // One sentence that opens with a mention of somebody else who takes part is for them.
  const opensWithAnother = turn.namings.some(({ opens, by, personId }) => opens && by === 'mention' && personId);
  if (opensWithAnother && turn.text.sentences.length === 1) return null;

  const spokeInThread = earlier.some((each) => each.byViewer && areInSameThread(each, turn));
  const repliesToViewer = spokeInThread || sourcesOf(turn, discussion).some(({ byViewer }) => byViewer);
  if (viewerOwns && !turn.byAuthor) return repliesToViewer ? 'follow-up' : 'own-pull-request';
  if (repliesToViewer) return 'reply';
  // Outside a review, another assignee of a bot's pull request speaks to the bot or to the reviewers.
  if (viewerOwns) return null;
  if (turn.byAuthor && isRequested(pull, viewer)) return 'requested-reviewer';
  if (!turn.topLevel) return null;
  if (earlier.findLast((each) => each.topLevel && !haveSameSpeaker(each, turn))?.byViewer) return 'reply';
  const tookPart = discussion.turns.some((each) => each.byViewer && each.index < turn.index);
  if (turn.byAuthor && tookPart) return 'follow-up';
  return isRequested(pull, viewer) ? 'requested-reviewer' : null;
}

/** The later turns that could close a request, oldest first. Pushes, reactions and time close nothing. */
export function responsesTo(discussion: Discussion, candidate: Candidate): Response[] {
  const responses: Response[] = [];
  let classified = 0;
  let isNextAtTopLevel = candidate.turn.topLevel;
  for (const later of discussion.turns.slice(candidate.turn.index + 1)) {
    const response = responseOf(discussion, candidate, later, isNextAtTopLevel);
    if (later.topLevel && later.hasBody && !haveSameSpeaker(later, candidate.turn)) isNextAtTopLevel = false;
    // A vote may close a request from any distance, and there are few of them.
    if (response && (response.kind !== 'unknown' || later.vote || classified++ < MAX_CLASSIFIED_RESPONSES))
      responses.push(response);
  }
  return responses;
}

function responseOf(discussion: Discussion, candidate: Candidate, turn: Turn, isNext: boolean): Response | null {
  const request = candidate.turn;
  if (!turn.hasBody && !turn.vote) return null;
  const isLinked = areInSameThread(request, turn) || sourcesOf(turn, discussion).includes(request);
  if (haveSameSpeaker(turn, request)) {
    if (isPostedReview(request.comment) && isPostedReview(turn.comment))
      return { turn, by: 'asker', kind: 'new-review' };
    const isSeparate = turn.topLevel && !areSentTogether(request.comment, turn.comment);
    if (!turn.hasBody)
      return isSeparate && turn.vote?.outcome === 'approved' ? { turn, by: 'asker', kind: 'approval' } : null;
    return isLinked || isSeparate || (turn.topLevel && request.topLevel)
      ? { turn, by: 'asker', kind: 'unknown' }
      : null;
  }
  if (!canAnswer(discussion, candidate, turn))
    return turn.hasBody && (isLinked || (isNext && turn.topLevel)) ? { turn, by: 'other', kind: 'unknown' } : null;

  if (isLinked && turn.hasBody) return { turn, by: 'addressee', kind: 'reply' };
  if (isMeantForAnother(discussion, turn, request, isNext)) return null;
  const isOnSameFile = turn.opensThread && turn.thread?.path === request.thread?.path;
  return request.topLevel || turn.topLevel || isOnSameFile ? { turn, by: 'addressee', kind: 'unknown' } : null;
}

/** Whether a comment only copies people in, or speaks to somebody or something other than the request. */
function isMeantForAnother(discussion: Discussion, turn: Turn, request: Turn, isNext: boolean): boolean {
  const { namings, segments, text } = turn;
  if (namings.length && segments.every((segment) => ONLY_MENTIONS.test(segment.text))) return true;
  if (text.sentences.length === 1 && takesUpAnotherRequest(discussion, turn, request)) return true;
  if (namings.some(({ personId }) => personId === request.speaker.id)) return false;
  // A longer comment may go on from what it quotes to other matters.
  if (text.sentences.length <= 2 && sourcesOf(turn, discussion).length > 0) return true;
  // A question to somebody else, straight after the request, may pass it on.
  const mayPassItOn = isNext && segments.some((segment) => /[?？]/.test(segment.text));
  return !mayPassItOn && namings.some(({ opens }) => opens);
}

/** Whether a comment has no word of the request, but has one of something else that its asker has just said. */
function takesUpAnotherRequest(discussion: Discussion, turn: Turn, request: Turn): boolean {
  if (!request.topLevel || sharedTerms(turn, request).length) return false;
  const earlier = turnsBefore(discussion, turn).filter(({ topLevel }) => topLevel);
  return earlier
    .slice(earlier.findLastIndex((each) => haveSameSpeaker(each, turn)) + 1)
    .some((each) => haveSameSpeaker(each, request) && sharedTerms(turn, each).length > 0);
}

/** Anybody can answer for a team, and any owner can answer what is asked of the owners and of none by name. */
function canAnswer({ viewer, viewerOwns, owners }: Discussion, { turn, direction }: Candidate, later: Turn): boolean {
  if (later.byViewer || viewer[0]?.kind === 'team') return true;
  const isByName = direction === 'mention' || direction === 'named';
  return viewerOwns && !isByName && !turn.byAuthor && owners.some(({ id }) => id === later.speaker.id);
}
