// The structural facts that a classifier gets beside the words. Adding, removing or changing one needs new weights.
// No fact tells a review's summary from a comment, or counts bare votes as speech, since forges differ in both.
import type { Candidate, Response } from './candidates';
import type { Facts } from './classifier/types';
import { areInSameThread, type Discussion, haveSameSpeaker, memoise, turnsBefore } from './discussion';
import { sharedTerms, shareOfTerms, sourcesOf, usesTerm } from './references';
import { isRequested } from './reviews';
import { areSentTogether } from './timeline';
import type { Turn } from './turn';

const HOUR_MS = 60 * 60_000;
/** A response's words are compared with those of this many other comments that it might be about. */
const MAX_RIVALS = 20;
/** The other parts of a comment's review are looked for among this many turns on either side of it. */
const MAX_REVIEW_TURNS = 100;

function hoursBetween(earlier: Turn, later: Turn): number {
  return (later.comment.sentAt - earlier.comment.sentAt) / HOUR_MS;
}

function names(turn: Turn, { speaker }: Turn): boolean {
  return turn.namings.some(({ personId }) => personId === speaker.id);
}

function isByOther({ byViewer, byAuthor }: Turn): boolean {
  return !byViewer && !byAuthor;
}

/** Whether a comment's writer is the last person to have spoken in its thread. A bot's reply answers nothing. */
const hasLastWord = memoise((turn, { turns }: Discussion): boolean =>
  haveSameSpeaker(turn, turns.findLast((each) => areInSameThread(each, turn)) ?? turn),
);

/** The comments on lines of code that a top-level comment by the same writer may only be summing up. */
function threadsBeside(discussion: Discussion, turn: Turn): Turn[] {
  if (!turn.topLevel) return [];
  return discussion.turns
    .slice(Math.max(0, turn.index - MAX_REVIEW_TURNS), turn.index + MAX_REVIEW_TURNS)
    .filter((each) => !each.topLevel && haveSameSpeaker(each, turn))
    .filter(
      (each) =>
        areSentTogether(each.comment, turn.comment) ||
        // A thread of an earlier round that has been answered carries nothing: saying it again is a new request.
        (!each.thread?.resolved && hasLastWord(each, discussion)),
    );
}

/** The facts that bear on whether a comment asks something of the viewer. */
export function requestFactsOf(discussion: Discussion, { turn }: Candidate): Facts {
  const { pull, viewer, viewerOwns, turns } = discussion;
  const before = turnsBefore(discussion, turn);
  const spoken = before.filter(({ hasBody }) => hasBody);
  const here = spoken.filter((each) => (turn.topLevel ? each.topLevel : areInSameThread(each, turn)));
  const hereByOthers = here.filter((each) => !haveSameSpeaker(each, turn));
  const [previous, lastVoice, opener] = [here.at(-1), hereByOthers.at(-1), turn.topLevel ? undefined : here[0]];
  const viewersLast = here.findLast(({ byViewer }) => byViewer);
  const viewersVote = before.findLast(({ byViewer, vote }) => byViewer && vote)?.vote?.outcome;
  const sources = sourcesOf(turn, discussion);
  const sameReview = turns
    .slice(Math.max(0, turn.index - MAX_REVIEW_TURNS), turn.index + MAX_REVIEW_TURNS)
    .filter((each) => areSentTogether(each.comment, turn.comment));
  const threads = threadsBeside(discussion, turn);
  const shareWithThreads = Math.max(0, ...threads.map((each) => shareOfTerms(turn, each)));
  const { namings } = turn;

  return {
    viewerOwns,
    viewerRequested: !viewerOwns && isRequested(pull, viewer),
    draft: pull.draft,
    byAuthor: turn.byAuthor,
    topLevel: turn.topLevel,
    opensThread: turn.opensThread,
    approves: turn.vote?.outcome === 'approved',
    requestsChanges: turn.vote?.outcome === 'changes-requested',
    suggestsEdit: turn.text.parts.includes('suggested edit'),
    quotes: turn.text.quotations.length > 0,
    sentWithApproval: sameReview.some(({ vote }) => vote?.outcome === 'approved'),
    sentWithObjection: sameReview.some(({ vote }) => vote?.outcome === 'changes-requested'),
    sentWithThreads: turn.topLevel && sameReview.some(({ opensThread }) => opensThread),
    hasThreadsBeside: threads.length > 0,
    sharesWordsWithThreads: shareWithThreads >= 0.3,
    repeatsThreads: shareWithThreads >= 0.6,
    namesViewer: namings.some(({ role }) => role === 'viewer'),
    opensWithViewer: namings.some(({ role, opens }) => role === 'viewer' && opens),
    namesAuthor: namings.some(({ role }) => role === 'author'),
    namesOther: namings.some(({ role }) => role === 'other'),
    opensWithAnother: namings.some(({ role, opens }) => role !== 'viewer' && opens),
    refersToViewer: sources.some(({ byViewer }) => byViewer),
    refersToAuthor: sources.some((each) => each.byAuthor && !each.byViewer && !haveSameSpeaker(each, turn)),
    refersToOther: sources.some((each) => isByOther(each) && !haveSameSpeaker(each, turn)),
    refersToSelf: sources.some((each) => haveSameSpeaker(each, turn)),
    isFirstHere: !previous,
    followsViewer: previous?.byViewer ?? false,
    followsSelf: previous !== undefined && haveSameSpeaker(previous, turn),
    followsSoon: previous !== undefined && hoursBetween(previous, turn) < 2,
    followsLate: previous !== undefined && hoursBetween(previous, turn) > 7 * 24,
    lastVoiceIsViewer: lastVoice?.byViewer ?? false,
    lastVoiceIsAuthor: lastVoice?.byAuthor ?? false,
    lastVoiceIsOther: lastVoice !== undefined && isByOther(lastVoice),
    lastVoiceNamesSpeaker: lastVoice !== undefined && names(lastVoice, turn),
    lastVoiceHasQuestionMark: lastVoice?.segments.some(({ text }) => /[?？]/.test(text)) ?? false,
    viewerOpenedThread: opener?.byViewer ?? false,
    speakerOpenedThread: opener !== undefined && haveSameSpeaker(opener, turn),
    authorOpenedThread: opener?.byAuthor ?? false,
    viewerSpokeHere: viewersLast !== undefined,
    speakerSpokeHere: here.length > hereByOthers.length,
    otherSpokeHere: hereByOthers.some(isByOther),
    viewerSpoke: spoken.some(({ byViewer }) => byViewer),
    speakerSpoke: spoken.some((each) => haveSameSpeaker(each, turn)),
    otherSpoke: spoken.some((each) => isByOther(each) && !haveSameSpeaker(each, turn)),
    viewerSpokeLast: spoken.findLast((each) => !haveSameSpeaker(each, turn))?.byViewer ?? false,
    usesViewersWords: viewersLast !== undefined && sharedTerms(turn, viewersLast).length >= 2,
    viewerObjects: viewersVote === 'changes-requested',
    viewerApproved: viewersVote === 'approved',
  };
}

/** The facts that bear on whether a later comment or vote closes a request. */
export function responseFactsOf(discussion: Discussion, { turn: request }: Candidate, { turn, by }: Response): Facts {
  const before = turnsBefore(discussion, turn).filter(({ hasBody }) => hasBody);
  const between = before.filter(({ index }) => index > request.index);
  const topLevelBetween = between.filter(({ topLevel }) => topLevel);
  const rivals = before.filter((each) => each !== request && !haveSameSpeaker(each, turn)).slice(-MAX_RIVALS);
  const shared = sharedTerms(turn, request);
  const sharedAlone = shared.filter((term) => !rivals.some((rival) => usesTerm(rival, term)));
  const mostSharedWithRival = Math.max(0, ...rivals.map((rival) => sharedTerms(turn, rival).length));
  const sources = sourcesOf(turn, discussion);
  const hours = hoursBetween(request, turn);

  return {
    viewerOwns: discussion.viewerOwns,
    requestByAuthor: request.byAuthor,
    requestTopLevel: request.topLevel,
    requestOpensThread: request.opensThread,
    requestObjects: request.vote?.outcome === 'changes-requested',
    requestSuggestsEdit: request.text.parts.includes('suggested edit'),
    requestNamesViewer: request.namings.some(({ role }) => role === 'viewer'),
    byAddressee: by === 'addressee',
    byAsker: by === 'asker',
    byOther: by === 'other',
    byAuthor: turn.byAuthor,
    topLevel: turn.topLevel,
    opensThread: turn.opensThread,
    inSameThread: areInSameThread(request, turn),
    approves: turn.vote?.outcome === 'approved',
    requestsChanges: turn.vote?.outcome === 'changes-requested',
    hasNoWords: turn.segments.length === 0,
    refersToRequest: sources.includes(request),
    refersToAsker: sources.some((each) => each !== request && haveSameSpeaker(each, request)),
    refersElsewhere: sources.some((each) => !haveSameSpeaker(each, request)),
    namesAsker: names(turn, request),
    namesViewer: turn.namings.some(({ role }) => role === 'viewer'),
    namesAnother: turn.namings.some(({ role, personId }) => role !== 'viewer' && personId !== request.speaker.id),
    sharesOneTerm: shared.length >= 1,
    sharesTwoTerms: shared.length >= 2,
    sharesFourTerms: shared.length >= 4,
    sharesManyOfItsTerms: shareOfTerms(turn, request) >= 0.3,
    sharesTermWithItAlone: sharedAlone.length >= 1,
    sharesTermsWithItAlone: sharedAlone.length >= 3,
    closestInWords: shared.length > 0 && shared.length >= mostSharedWithRival,
    rivalIsCloserInWords: mostSharedWithRival > shared.length,
    comesNext: between.length === 0,
    comesNextAtTopLevel: topLevelBetween.every((each) => haveSameSpeaker(each, request)),
    comesMuchLater: topLevelBetween.length >= 4,
    askerWentOn: topLevelBetween.some((each) => haveSameSpeaker(each, request)),
    askerSaidMoreBefore: before.some(
      (each) => each.topLevel && each.index === request.index - 1 && haveSameSpeaker(each, request),
    ),
    speakerSpokeBetween: between.some((each) => haveSameSpeaker(each, turn)),
    speakerSpokeBetweenAtTopLevel: topLevelBetween.some((each) => haveSameSpeaker(each, turn)),
    viewerSpokeBetween: between.some(({ byViewer }) => byViewer),
    withinMinutes: hours < 1 / 6,
    withinADay: hours < 24,
    afterAWeek: hours > 7 * 24,
  };
}
