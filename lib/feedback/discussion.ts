import type { Actor, Comment, PullRequest, Review, Thread } from '../model/conversation';
import type { PersonSetting } from '../model/settings';
import type { Verdict, Viewer } from '../model/verdict';
import { namesAsMentions } from './names';
import { isHuman, isNamedLikeAutomation } from './people';
import { topLevelOf } from './sittings';
import { readActs, type Sentence } from './wording/acts';
import { APPROVAL } from './wording/cues';
import { readLanguage } from './wording/language';
import { type Prose, readProse } from './wording/prose';
import { topicOf } from './wording/topic';

/** A human's comment, read. */
export interface Turn extends Omit<Prose, 'sentences'> {
  comment: Comment;
  speaker: Actor;
  sentences: Sentence[];
  /** In another language, only the rules are asked. */
  english: boolean;
  topic: Set<string>;
  /** Its words run together, for finding quotes whatever became of their formatting. */
  letters: string;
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

export function readDiscussion(pull: PullRequest, viewer: Viewer, people: PersonSetting[]): Discussion {
  // The viewer is a person whatever their name looks like; otherwise their answers would not count.
  const speaks = (actor: Actor | null): actor is Actor =>
    viewer.some(({ id }) => id === actor?.id) || isHuman(actor, people);
  const actors = [pull.author, ...pull.requestedReviewers, ...authorsOf(pull)];
  const readNames = namesAsMentions(actors.filter(speaks), viewer);
  const toTurn = (
    comment: Comment,
    thread: Thread | null,
    topLevel: boolean,
    verdict: Review | null = null,
  ): Turn[] => {
    if (!speaks(comment.author) || GENERATED.test(comment.body)) return [];
    const prose = readProse(comment.text ?? comment.body);
    const { english, sentences: glossed } = readLanguage(prose.sentences.map(readNames));
    const sentences = readActs(glossed);
    const read = {
      sentences,
      english,
      topic: topicOf(sentences),
      letters: lettersOf(sentences.map(({ text }) => text).join('')),
    };
    return [{ ...prose, ...read, comment, speaker: comment.author, thread, topLevel, verdict }];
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

/** Makes a function of a turn work its answer out once. */
export function perTurn<T, Rest extends unknown[]>(
  work: (turn: Turn, ...rest: Rest) => T,
): (turn: Turn, ...rest: Rest) => T {
  const answers = new WeakMap<Turn, T>();
  return (turn, ...rest) => {
    const answer = answers.get(turn) ?? work(turn, ...rest);
    answers.set(turn, answer);
    return answer;
  };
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

export const approves = perTurn(
  (turn: Turn): boolean => turn.verdict?.outcome === 'approved' || (turn.topLevel && says(turn, APPROVAL)),
);

/** Whether a turn quotes an earlier one, or links it or its thread. */
export function refersTo(turn: Turn, earlier: Turn): boolean {
  const comments = earlier.thread?.comments ?? [earlier.comment];
  return (
    turn.links.some((link) => comments.some(({ url }) => leadsTo(link, url))) ||
    turn.quotes.some((quote) => isQuoteOf(quote, earlier))
  );
}

export function isQuoteOf(quote: string, { letters }: Turn): boolean {
  const quoted = lettersOf(quote);
  // A quote of a word or two could come from anywhere, unless it is the whole comment.
  return quoted.length >= 8 ? letters.includes(quoted) : quoted !== '' && letters === quoted;
}

function lettersOf(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\d]+/gu, '');
}

/** A comment's URL ends in the pull request's number and then its own, in a parameter or the hash. */
export function leadsTo(link: string, commentUrl: string): boolean {
  const [, pull, parameter, comment] = /\/(\d+)(?:\?(\w+=)|#\D+)(\d+)$/.exec(commentUrl) ?? [];
  // Each of a pull request's pages spells the hash differently.
  const marker = parameter ? `[?&]${parameter}` : '#[a-z_-]+';
  return comment !== undefined && new RegExp(`/${pull}(?!\\d).*${marker}${comment}(?!\\d)`, 'i').test(link);
}
