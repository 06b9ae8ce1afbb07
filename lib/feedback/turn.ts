import type { Actor, Comment, Review, Thread } from '../model/conversation';
import type { Placed } from './sittings';
import { readActs, type Sentence } from './wording/acts';
import { readLanguage } from './wording/language';
import { type ProseSentence, readProse } from './wording/prose';

/** A human's comment. What its sentences do is read only when that is asked, since for many it cannot matter. */
export class Turn {
  readonly comment: Comment;
  readonly thread: Thread | null;
  /** Said to the whole pull request. It stays so when a reply makes a thread of it. */
  readonly topLevel: boolean;
  /** The verdict that the comment is, or goes with. */
  readonly verdict: Review | null;
  /** Its sentences in their own language, with nothing known of what they do. */
  readonly written: ProseSentence[];
  readonly quotes: string[];
  readonly links: string[];
  readonly suggestsEdit: boolean;
  /** It has a block of code or a picture. */
  readonly showsSomething: boolean;
  /** What `perTurn` has worked out. */
  readonly answers: unknown[] = [];
  #reading: { english: boolean; sentences: Sentence[] } | undefined;

  constructor(
    { comment, thread, topLevel, verdict }: Placed,
    readonly speaker: Actor,
    /** In the discussion's `turns`. */
    readonly place: number,
    readNames: (sentence: ProseSentence) => ProseSentence,
  ) {
    const prose = readProse(comment.text ?? comment.body);
    this.comment = comment;
    this.thread = thread;
    this.topLevel = topLevel;
    this.verdict = verdict;
    this.written = prose.sentences.map(readNames);
    this.quotes = prose.quotes;
    this.links = prose.links;
    this.suggestsEdit = prose.suggestsEdit;
    this.showsSomething = prose.showsSomething;
  }

  get sentences(): Sentence[] {
    return this.#read().sentences;
  }

  /** In another language, only the rules are asked. */
  get english(): boolean {
    return this.#read().english;
  }

  #read(): { english: boolean; sentences: Sentence[] } {
    if (!this.#reading) {
      const { english, sentences } = readLanguage(this.written);
      this.#reading = { english, sentences: readActs(sentences) };
    }
    return this.#reading;
  }
}
