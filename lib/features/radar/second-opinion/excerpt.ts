// The part of a conversation that the LLM gets with a doubtful comment, with nothing in it that should stay here.
import { maskSecrets } from '@/lib/core/security/masking/mask';
import { areInSameThread, type Discussion, memoise } from '@/lib/features/radar/engine/discussion';
import { spokenIn } from '@/lib/features/radar/engine/generated';
import { sourcesOf } from '@/lib/features/radar/engine/references';
import { parseComment } from '@/lib/features/radar/engine/text/markdown';
import type { Turn } from '@/lib/features/radar/engine/turn';
import type { Roles } from './roles';

const MAX_EARLIER_COMMENTS = 3;
const MAX_LATER_COMMENTS = 5;
const MAX_COMMENT_CHARS = 1500;
const MAX_CONTEXT_COMMENT_CHARS = 500;
const MAX_QUOTATION_CHARS = 150;

const URL_IN_TEXT = /\b(?:https?:\/\/|www\.)[^\s`]*[^\s`.,:;!?)]/g;
const EMAIL_ADDRESS = /[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+/g;

export interface ExcerptComment {
  by: string;
  where: 'this thread' | 'another thread' | 'top level';
  vote?: string;
  /** The start and the end of what the comment quotes. */
  quotes?: string;
  text: string;
}

export interface Excerpt {
  earlier: ExcerptComment[];
  comment: ExcerptComment;
  later: ExcerptComment[];
}

export function excerptAround(discussion: Discussion, target: Turn, roles: Roles): Excerpt {
  const isNear = (turn: Turn): boolean => areInSameThread(turn, target) || (target.topLevel && turn.topLevel);
  const earlier = discussion.turns.slice(0, target.index).filter(isNear).slice(-MAX_EARLIER_COMMENTS);

  // An answer can be far from its request, so the viewer's own comments are the last to be left out.
  const rankOf = (turn: Turn): number | undefined => {
    const isLinked = areInSameThread(turn, target) || sourcesOf(turn, discussion).includes(target);
    if (isLinked) return turn.byViewer ? 0 : 2;
    if (turn.byViewer && (turn.topLevel || target.topLevel)) return turn.topLevel ? 1 : 4;
    return isNear(turn) || (turn.vote && turn.speaker.id === target.speaker.id) ? 3 : undefined;
  };
  const later = discussion.turns
    .slice(target.index + 1)
    .map((turn) => ({ turn, rank: rankOf(turn) ?? Number.POSITIVE_INFINITY }))
    .filter(({ rank }) => Number.isFinite(rank))
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MAX_LATER_COMMENTS)
    .map(({ turn }) => turn)
    .sort((a, b) => a.index - b.index);

  function describe(turn: Turn): ExcerptComment {
    const { text, quotes } = wordsOf(turn, roles);
    return {
      by: roles.of(turn.speaker),
      where: turn.topLevel ? 'top level' : areInSameThread(turn, target) ? 'this thread' : 'another thread',
      ...(turn.vote && { vote: turn.vote.outcome }),
      ...(quotes && { quotes: shorten(quotes, MAX_QUOTATION_CHARS) }),
      text: shorten(text, turn === target ? MAX_COMMENT_CHARS : MAX_CONTEXT_COMMENT_CHARS),
    };
  }
  return { earlier: earlier.map(describe), comment: describe(target), later: later.map(describe) };
}

/** What a comment says and quotes, without secrets, names, addresses, code blocks or text that a reader cannot see. */
const wordsOf = memoise(({ comment }, roles: Roles): { text: string; quotes: string } => {
  // The masker needs the Markdown to see a table or a key of several lines, and the plain text to see through escapes.
  const { parts, quotations } = parseComment(maskSecrets(roles.unlinkMentions(spokenIn(comment))));
  const clean = (sentences: string[]): string =>
    maskSecrets(sentences.join('\n'))
      .replace(URL_IN_TEXT, '(link)')
      .replace(EMAIL_ADDRESS, '(address)')
      .split('\n')
      .map(roles.replaceIn)
      .join(' ')
      .replace(/\s+/g, ' ');
  return {
    text: clean(parts.map((part) => (typeof part === 'string' ? `(${part})` : part.text))),
    quotes: clean(quotations),
  };
});

/** Keeps the start and the end, which is where people put their requests. */
function shorten(text: string, maxChars: number): string {
  const half = maxChars / 2;
  return text.length > maxChars ? `${text.slice(0, half)} (…) ${text.slice(-half)}`.toWellFormed() : text;
}
