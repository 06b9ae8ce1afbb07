// Turns what the user typed into the Markdown that is posted.
import type { PullRequest } from '@/lib/core/types/conversation';
import type { CommentItem } from '@/lib/features/radar/report/items';
import { REPLY_RULES } from '@/lib/integrations/forges/reply-rules';
import type { Mentionable } from '@/lib/integrations/forges/reply-types';
import { peopleIn, type ReplyPlace } from './place';
import { quotationOf } from './quotation';
import { REMINDER } from './strings';

/** What goes before a reply that is in no thread. */
export interface Opening {
  quotation: string;
  /** Absent when the user follows up a comment of their own. */
  addressee?: Mentionable;
}

export interface Composed {
  /** The reply as people will read it. */
  shown: string;
  body: string;
}

/** A mention before any other beginning could spoil a list, a heading, a quotation, a table or a code block. */
const STARTS_WITH_PROSE = /^\p{L}[^\n|]*(?:$|\n(?![ \t]*[-=]))/u;

export function openingOf(item: CommentItem, { comment, thread }: ReplyPlace): Opening | undefined {
  if (thread) return undefined;
  const addressee = item.kind === 'request' ? (comment.author ?? undefined) : undefined;
  return { quotation: quotationOf(comment, item.comment.words), addressee };
}

export function compose(typed: string, opening: Opening | undefined, pull: PullRequest): Composed {
  const { typedMention, encodeMentions = (text) => text } = REPLY_RULES[pull.repository.forge];
  const text = typed.replace(/^\s*\n/, '').trimEnd();
  const encoded = encodeMentions(text, peopleIn(pull));
  if (!opening) return { shown: text, body: encoded };

  const { quotation, addressee } = opening;
  const typedName = addressee ? typedMention(addressee) : '';
  const mention = addressee ? encodeMentions(typedName, [addressee]) : '';
  const isTyped = encoded.split(/[\s,:]/).some((word) => word.toLowerCase() === mention.toLowerCase());
  const separator = STARTS_WITH_PROSE.test(text) ? ' ' : '\n\n';
  const join = (name: string, words: string): string =>
    `${quotation}\n\n${name && !isTyped ? name + separator : ''}${words}`;
  return { shown: join(typedName, text), body: join(mention, encoded) };
}

/** A reminder to those whom the user has asked, or undefined if the item waits for no answer. */
export function reminderFor(item: CommentItem): string | undefined {
  if (item.kind !== 'sent-request' || item.comment.answer) return undefined;
  return [...item.comment.askedOf.map(REPLY_RULES[item.pull.repository.forge].typedMention), REMINDER].join(' ');
}
