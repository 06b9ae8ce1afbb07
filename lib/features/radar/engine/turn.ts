import type { Actor, PullComment, Review, Thread } from '@/lib/core/types/conversation';
import type { Position, TextInput } from './classifier/types';
import { spokenIn } from './generated';
import { type CommentText, parseComment } from './text/markdown';
import type { Naming, WithRoles } from './text/roles';
import { withoutCommitHashes } from './text/sentences';
import type { PlacedComment } from './timeline';

/** A classifier is given at most this much of one comment, which bounds its time. */
const MAX_INPUT_BYTES = 1400;
const MAX_INPUT_SENTENCES = 24;
/** Of a longer sentence, a classifier is given the start and the end. */
const MAX_SENTENCE_CHARS = 400;
const QUESTION_MARK = /[?？؟¿]/;

/** A comment is parsed once, however many viewers, teams and passes it is judged for. */
const parsed = new WeakMap<PullComment, { source: string; text: CommentText }>();

/** One of the sentences or inserts that a classifier is given. */
export interface Segment extends WithRoles {
  /** The sentence as it was written. It is empty for an insert. */
  written: string;
  /** Its index among all the parts of the comment. */
  index: number;
}

export interface Speaker {
  speaker: Actor;
  byViewer: boolean;
  /** The speaker wrote the pull request, or speaks for the bot that did. */
  byAuthor: boolean;
}

/** A person's comment or vote, as one viewer sees it. Its text is parsed on demand, since much of it cannot matter. */
export class Turn implements PlacedComment, Speaker {
  declare readonly comment: PullComment;
  declare readonly thread: Thread | null;
  declare readonly topLevel: boolean;
  declare readonly vote: Review | null;
  declare readonly speaker: Actor;
  declare readonly byViewer: boolean;
  declare readonly byAuthor: boolean;
  #segments: Segment[] | undefined;
  #input: TextInput | undefined;

  constructor(
    placed: PlacedComment & Speaker,
    /** How many of the discussion's turns come before this one. */
    readonly index: number,
    private readonly withRoles: (plain: string) => WithRoles,
  ) {
    Object.assign(this, placed);
  }

  get opensThread(): boolean {
    return !this.topLevel && this.thread?.comments[0] === this.comment;
  }

  /** A bare vote has no body. */
  get hasBody(): boolean {
    return this.comment.body.trim() !== '';
  }

  get text(): CommentText {
    const source = this.comment.text ?? this.comment.body;
    const known = parsed.get(this.comment);
    if (known?.source === source) return known.text;
    const text = parseComment(spokenIn(this.comment));
    parsed.set(this.comment, { source, text });
    return text;
  }

  get segments(): Segment[] {
    this.#segments ??= withinLimits(
      this.text.parts.map((part, index): Segment => {
        if (typeof part === 'string') return { text: `(${part})`, namings: [], written: '', index };
        const { text, namings } = this.withRoles(part.plain);
        return { text: shorten(withoutCommitHashes(text)), namings, written: part.text, index };
      }),
    );
    return this.#segments;
  }

  get namings(): Naming[] {
    return this.segments.flatMap(({ namings }) => namings);
  }

  get input(): TextInput {
    this.#input ??= { position: this.#position(), sentences: this.segments.map(({ text }) => text) };
    return this.#input;
  }

  #position(): Position {
    const speaker = this.byAuthor ? 'author' : 'reviewer';
    if (!this.topLevel) return `${speaker} ${this.opensThread ? 'note' : 'reply'}`;
    if (this.vote?.outcome === 'approved') return 'reviewer approval';
    return this.vote?.outcome === 'changes-requested' ? 'reviewer objection' : `${speaker} comment`;
  }
}

function shorten(text: string): string {
  const half = MAX_SENTENCE_CHARS / 2;
  return text.length > MAX_SENTENCE_CHARS ? `${text.slice(0, half)} ${text.slice(-half)}`.toWellFormed() : text;
}

/** Of a long comment, keeps first what names the viewer, then questions, and then what is nearest to either end. */
function withinLimits(segments: Segment[]): Segment[] {
  const length = segments.reduce((sum, { text }) => sum + text.length, 0);
  // A character takes at most three bytes.
  if (length * 3 <= MAX_INPUT_BYTES && segments.length <= MAX_INPUT_SENTENCES) return segments;
  const ranked = segments.map((segment, at) => {
    const fromEnd = Math.min(at, segments.length - 1 - at);
    const namesViewer = segment.namings.some(({ role }) => role === 'viewer');
    return { segment, fromEnd, rank: namesViewer || !fromEnd ? 0 : QUESTION_MARK.test(segment.text) ? 1 : 2 };
  });
  const kept = new Set<Segment>();
  let bytes = 0;
  for (const { segment } of ranked.sort((a, b) => a.rank - b.rank || a.fromEnd - b.fromEnd)) {
    bytes += new TextEncoder().encode(segment.text).length;
    if (bytes > MAX_INPUT_BYTES || kept.size === MAX_INPUT_SENTENCES) break;
    kept.add(segment);
  }
  return segments.filter((segment) => kept.has(segment));
}
