import type { Actor } from '@/lib/core/types/conversation';

export type Mentionable = Pick<Actor, 'id' | 'handle' | 'mention'>;

/** What a page must know to compose a reply. It is apart from the writer, so that no page has to load one. */
export interface ReplyRules {
  maxChars: number;
  /** How the user types a mention of this person. */
  typedMention(person: Mentionable): string;
  /** Rewrites the typed mentions of these people, on a forge that stores a mention in another form. */
  encodeMentions?(text: string, people: Mentionable[]): string;
  /** Each tells what a token needs, in a sentence that follows one about the token. */
  replyAccessFix: string;
  resolveAccessFix: string;
  /** What a token needs, as the words that follow “Your token needs”. */
  accessHint: string;
  /** Who may still comment on a locked conversation, on a forge that has locks. */
  lockedTo?: string;
}

/** A thread as a writer addresses it. */
export interface ThreadAddress {
  id: string;
  firstCommentId: string;
}
