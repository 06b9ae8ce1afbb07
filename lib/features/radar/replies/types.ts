import type { Instant } from '@/lib/core/types/conversation';

/** Where a draft or a reply belongs. This outlives the item, whose key changes with a follow-up. */
export interface ReplyTarget {
  /** The item's key. */
  key: string;
  commentId: string;
  /** The comment's page on the forge. */
  url: string;
}

/** What the user has typed under an item. It stays until the forge is known to hold it, or the user discards it. */
export interface Draft extends ReplyTarget {
  text: string;
  /** When the text was last changed. */
  at: Instant;
}

/** The last press of Reply, Reply and resolve or Resolve on an item, and what became of it. */
export interface Reply extends ReplyTarget {
  state: 'sending' | 'sent' | 'failed';
  /** When the state last changed. */
  at: Instant;
}

export type ReplyStatus = 'draft' | Reply['state'];
