// What the viewer has said that they will do, and what became of it.
import type { Classifier } from './classifier/types';
import { areInSameThread, type Discussion, memoise, turnsBefore } from './discussion';
import { listedCommentOf, unresolvedOwnTurns } from './own-comment';
import { type CommitmentSegment, commitmentsTagged, hasTag, promisingSentencesOf } from './reading';
import { sharedTerms, sourcesOf, termsOf, usesTerm } from './references';
import { areSentTogether } from './timeline';
import type { Segment, Turn } from './turn';
import type { FeedbackRequest, OpenPromise } from './types';

/** A tag counts from this probability. */
const LIKELY = 0.5;
/** A shorter comment that asks for no change may only be a word about the delay. */
const MIN_REVIEW_SENTENCES = 3;
/** A URL, a commit's hash, or the number of an issue or a pull request, with nothing else. */
const BARE_REFERENCE = /^(?:https?:\S+|`?(?=[a-f]*\d)[\da-f]{7,40}`?|[\w./-]*[#!]\d+)\.?$/;

export interface PromiseDecision {
  turn: Turn;
  /** The sentences that promise, the plainest first. */
  sentences: CommitmentSegment[];
  /** The comment that the promise answers. */
  answered: Turn | undefined;
  /**
   * `stall`: it only puts off a request, which still awaits. `reported`: the viewer has said that it is done, or
   * not needed. `reviewed`: they have given the review.
   * `superseded`: a later promise stands for its thread.
   */
  outcome: 'open' | 'stall' | 'reported' | 'reviewed' | 'superseded';
}

export function openPromisesIn(
  discussion: Discussion,
  requests: FeedbackRequest[],
  classifier: Classifier,
): OpenPromise[] {
  return promiseDecisionsIn(discussion, requests, classifier)
    .filter(({ outcome }) => outcome === 'open')
    .map(({ turn, sentences, answered }) => ({
      ...listedCommentOf(discussion.pull, turn, 'promise', sentences, answered),
      promisedTo: answered?.speaker.handle ?? null,
      promisedAt: turn.comment.sentAt,
    }));
}

/** Every promise outside a resolved thread. `requests` are those to the viewer. */
export function promiseDecisionsIn(
  discussion: Discussion,
  requests: FeedbackRequest[],
  classifier: Classifier,
): PromiseDecision[] {
  const reportsIn = memoise((turn) => commitmentsTagged(turn, 'report', classifier));
  const isReport = (turn: Turn): boolean => reportsIn(turn).length > 0;

  function outcomeOf(turn: Turn, sentences: CommitmentSegment[], answered?: Turn): PromiseDecision['outcome'] {
    if (leavesRequestOpen(turn, requests) && classifier.tagComment(turn.input).stall >= LIKELY) return 'stall';
    // People report on a promise by adding a line to it.
    const lastPromised = Math.max(...sentences.map(({ index }) => index));
    const isLastLine = ({ index }: Segment): boolean => index > lastPromised && index === turn.segments.at(-1)?.index;
    if (turn.comment.editedAt && reportsIn(turn).some(isLastLine)) return 'reported';
    const later = discussion.turns.slice(turn.index + 1).filter(({ byViewer }) => byViewer);
    const isReview = !turn.byAuthor && sentences.every(({ tags }) => tags.promisedReview >= LIKELY);
    if (isReview && later.some((each) => !areSentTogether(turn.comment, each.comment) && givesReview(each)))
      return 'reviewed';
    const isKept = later.some(
      (each) =>
        each.hasBody &&
        (refersTo(each, turn, answered)
          ? isReport(each) || isBareReference(each, turn) || hasTag(each, 'withdrawal', classifier)
          : isTopLevelReportOn(each, { turn, sentences, answered }, isReview)),
    );
    return isKept ? 'reported' : 'open';
  }

  /** Many reviewers give their findings in a plain comment, without a vote. */
  function givesReview(turn: Turn): boolean {
    if (turn.vote || turn.opensThread) return true;
    if (!turn.topLevel || !turn.hasBody || promisingSentencesOf(turn, classifier).length) return false;
    const hasFindings = turn.text.sentences.length >= MIN_REVIEW_SENTENCES || hasTag(turn, 'change', classifier);
    return hasFindings && classifier.tagComment(turn.input).stall < LIKELY;
  }

  function refersTo(later: Turn, promise: Turn, answered: Turn | undefined): boolean {
    return (
      areInSameThread(promise, later) ||
      sourcesOf(later, discussion).some((each) => each === promise || each === answered)
    );
  }

  /** "Rebased" does not keep a promise of a test. A report must take up its subject, or say that feedback is addressed. */
  function isTopLevelReportOn(
    later: Turn,
    { turn: promise, sentences, answered }: Omit<PromiseDecision, 'outcome'>,
    isReview: boolean,
  ): boolean {
    // A review's summary speaks of what is done so far, and its threads promise the rest.
    const isSummary = !promise.topLevel && areSentTogether(promise.comment, later.comment);
    if (!later.topLevel || isSummary || !isReport(later)) return false;
    const shared = new Set([promise, answered].flatMap((each) => (each ? sharedTerms(later, each) : [])));
    // The rest of a long comment can share one word by chance.
    const promised = termsOf(sentences.map(({ written }) => written));
    const namesSubject = [...shared].some((term) => promised.has(term) || (answered && usesTerm(answered, term)));
    return isReview || shared.size >= 2 || (promise.topLevel && namesSubject) || hasTag(later, 'done', classifier);
  }

  const decisions = unresolvedOwnTurns(discussion).flatMap((turn): PromiseDecision | [] => {
    const sentences = promisingSentencesOf(turn, classifier);
    if (!sentences.length) return [];
    const answered = answeredBy(discussion, turn);
    return { turn, sentences, answered, outcome: outcomeOf(turn, sentences, answered) };
  });
  return decisions.map((decision, at) => {
    const isSuperseded =
      decision.outcome === 'open' &&
      decisions.slice(at + 1).some(({ turn, outcome }) => outcome !== 'stall' && areInSameThread(turn, decision.turn));
    return isSuperseded ? { ...decision, outcome: 'superseded' } : decision;
  });
}

/** People deliver on a promise by posting, in its thread, no more than where the result is. */
function isBareReference(later: Turn, promise: Turn): boolean {
  const { sentences } = later.text;
  return (
    areInSameThread(later, promise) && sentences.length > 0 && sentences.every(({ text }) => BARE_REFERENCE.test(text))
  );
}

/** Whether an earlier request, which a comment could have answered, is open all the same. */
function leavesRequestOpen({ comment, topLevel }: Turn, requests: FeedbackRequest[]): boolean {
  return requests.some(
    ({ closure, askedAt, comments }) =>
      !closure && askedAt <= comment.sentAt && (topLevel || comments.some(({ id }) => id === comment.id)),
  );
}

/** What somebody else said that a comment quotes or follows in its thread, or else the last word of whom it names. */
function answeredBy(discussion: Discussion, turn: Turn): Turn | undefined {
  const earlier = turnsBefore(discussion, turn).filter(({ hasBody }) => hasBody);
  const others = earlier.filter(({ byViewer }) => !byViewer);
  const previous = earlier.at(-1);
  return (
    others.findLast((each) => sourcesOf(turn, discussion).includes(each)) ??
    others.findLast((each) => areInSameThread(each, turn)) ??
    others.findLast(({ speaker }) => turn.namings.some(({ personId, opens }) => opens && personId === speaker.id)) ??
    (turn.topLevel && turn.byAuthor && !previous?.byViewer ? previous : undefined)
  );
}
