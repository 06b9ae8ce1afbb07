import type { Actor, Comment, PullRequest, Review, Thread } from '../model/conversation';
import type { PersonSetting } from '../model/settings';
import type { Verdict } from '../model/verdict';
import { namesAsMentions } from './names';
import { isHuman, isNamedLikeAutomation } from './people';
import { topLevelOf } from './sittings';
import { readActs, type Sentence } from './wording/acts';
import { APPROVAL } from './wording/cues';
import { type Prose, readProse } from './wording/prose';
import { topicOf } from './wording/topic';

/** A human's comment, read. */
export interface Turn extends Omit<Prose, 'sentences'> {
  comment: Comment;
  speaker: Actor;
  sentences: Sentence[];
  topic: Set<string>;
  thread: Thread | null;
  /** Said to the whole pull request. It stays so when a reply makes a thread of it. */
  topLevel: boolean;
  /** The verdict that the comment is, or goes with. */
  verdict: Review | null;
}

/** What people said on a pull request. It is the same for every viewer. */
export interface Discussion {
  pull: PullRequest;
  /** Oldest first. */
  turns: Turn[];
}

/** The extension's own nudges and debt comments go out under the user's name, but are not the user speaking. */
const GENERATED = /^\s*<!-- pr-feedback-radar:(?:nudge|debt) -->/;

export function readDiscussion(pull: PullRequest, viewer: Actor[], people: PersonSetting[]): Discussion {
  // The viewer is a person whatever their name looks like; otherwise their answers would not count.
  const speaks = (actor: Actor | null): actor is Actor =>
    viewer.some(({ id }) => id === actor?.id) || isHuman(actor, people);
  const actors = [pull.author, ...pull.requestedReviewers, ...authorsOf(pull), ...viewer];
  const readNames = namesAsMentions(actors.filter(speaks));
  const toTurn = (
    comment: Comment,
    thread: Thread | null,
    topLevel: boolean,
    verdict: Review | null = null,
  ): Turn[] => {
    if (!speaks(comment.author) || GENERATED.test(comment.body)) return [];
    const prose = readProse(comment.text ?? comment.body);
    const sentences = readActs(prose.sentences.map(readNames));
    return [
      { ...prose, sentences, topic: topicOf(sentences), comment, speaker: comment.author, thread, topLevel, verdict },
    ];
  };
  // The sort is stable, so within one second a summary precedes its threads and replies keep their order.
  const turns = [
    ...topLevelOf(pull).flatMap(({ comment, thread, verdict }) => toTurn(comment, thread, true, verdict)),
    ...pull.threads.flatMap((thread) =>
      thread.comments.slice(thread.path === null ? 1 : 0).flatMap((comment) => toTurn(comment, thread, false)),
    ),
  ].sort((a, b) => a.comment.sentAt - b.comment.sentAt);
  return { pull, turns };
}

function authorsOf({ comments, reviews, threads }: PullRequest): Actor[] {
  const all = [...comments, ...reviews, ...threads.flatMap((thread) => thread.comments)];
  return [...new Map(all.flatMap(({ author }) => (author ? [[author.id, author]] : []))).values()];
}

export function commentersOf(pull: PullRequest): Verdict['commenters'] {
  return authorsOf(pull)
    .filter(({ kind }) => kind === 'person')
    .map(({ id, handle }) => ({ id, handle, namedLikeAutomation: isNamedLikeAutomation(handle) }));
}

export function turnsBefore(discussion: Discussion, turn: Turn): Turn[] {
  return discussion.turns.slice(0, discussion.turns.indexOf(turn));
}

export function turnsAfter(discussion: Discussion, turn: Turn): Turn[] {
  return discussion.turns.slice(discussion.turns.indexOf(turn) + 1);
}

export function isByAuthor({ pull }: Discussion, turn: Turn): boolean {
  return turn.speaker.id === pull.author?.id;
}

export function says(turn: Turn, cue: RegExp): boolean {
  return turn.sentences.some(({ plain }) => cue.test(plain));
}

export function approves(turn: Turn): boolean {
  return turn.verdict?.outcome === 'approved' || (turn.topLevel && says(turn, APPROVAL));
}

/** Whether a turn quotes an earlier one, or links it or its thread. */
export function refersTo(turn: Turn, earlier: Turn): boolean {
  if (turn.links.some((link) => (earlier.thread?.comments ?? [earlier.comment]).some(({ url }) => leadsTo(link, url))))
    return true;
  if (!turn.quotes.length) return false;
  const letters = (text: string): string => text.toLowerCase().replace(/[^\p{L}\d]+/gu, '');
  const source = letters(earlier.sentences.map(({ text }) => text).join(''));
  // A quote of a word or two could come from anywhere, unless it is the whole comment.
  return turn.quotes
    .map(letters)
    .some((quote) => quote && (quote.length >= 8 ? source.includes(quote) : source === quote));
}

/** A comment's URL ends in the pull request's number and then its own, in a parameter or the hash. */
function leadsTo(link: string, commentUrl: string): boolean {
  const [, pull, parameter, comment] = /\/(\d+)(?:\?(\w+=)|#\D+)(\d+)$/.exec(commentUrl) ?? [];
  // Each of a pull request's pages spells the hash differently.
  const marker = parameter ? `[?&]${parameter}` : '#[a-z_-]+';
  return comment !== undefined && new RegExp(`/${pull}(?!\\d).*${marker}${comment}(?!\\d)`, 'i').test(link);
}
