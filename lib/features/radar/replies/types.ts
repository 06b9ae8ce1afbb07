import type { SendFailure } from '@/lib/core/outbox/outcome';
import type { Instant, Key } from '@/lib/core/types/conversation';
import type { FetchError } from '@/lib/core/types/problem';

/** Where a draft or a reply belongs. This outlives the item, whose key changes with a follow-up. */
export interface ReplyTarget {
  /** The key of the item under which the user began to type. */
  key: string;
  commentId: string;
  /** The comment's page on the forge. */
  url: string;
}

/** What the user has typed under an item. It stays until the forge is known to hold it, or the user discards it. */
export interface Draft extends ReplyTarget {
  text: string;
  /** The user under whose name the text is to go out, once one has been chosen. */
  userId?: string;
  /** When the text was last changed. */
  at: Instant;
}

/** What one press of Reply, Reply and resolve or Resolve asks for. */
export interface ReplyRequest extends ReplyTarget {
  id: string;
  pressedAt: Instant;
  /** The id of the user under whose name the write goes out. */
  userId: string;
  /** `typed` is the draft's text, and `body` the Markdown to post. Null if the thread is only to be resolved. */
  message: { typed: string; body: string } | null;
  resolves: boolean;
  /** What the user could see of the thread. See `watchedIn`. */
  seen: string[];
}

/** A message that has left, or may have, and that the forge is not yet known to hold. */
export interface UnconfirmedMessage extends NonNullable<ReplyRequest['message']> {
  /** The id of the press that sent it. */
  id: string;
  userId: string;
  isInThread: boolean;
  /** The user's comments before it, any of which may have the same words. */
  earlierIds: string[];
}

export type ReplyFailure =
  | { cause: 'fetch'; error: FetchError }
  | { cause: 'refused'; refusal: SendFailure }
  | {
      cause:
        | 'deleted'
        | 'pending-review'
        | 'locked'
        /** The thread has changed since the user saw it. */
        | 'unseen'
        /** No answer came, and the forge does not show the write. */
        | 'not-arrived'
        /** No answer came, and the forge could not be read. */
        | 'unconfirmed'
        /** An earlier message arrived after all, and the user has changed the text since. */
        | 'arrived-late'
        | 'interrupted';
    };

/** The last press on an item, and what became of it. */
export interface Reply extends ReplyRequest {
  state: 'sending' | 'sent' | 'failed';
  /** When the state last changed. */
  at: Instant;
  failure?: ReplyFailure;
  /** The forge holds the message, so a failure concerns only the resolving. */
  isPosted?: true;
  /** This passes to the next press, which looks for the message before it sends anything. */
  unconfirmed?: UnconfirmedMessage;
}

export type ReplyStatus = 'draft' | Reply['state'];

/** What the outbox records of a write. It holds none of the text. */
export interface ReplyPayload {
  kind: 'reply';
  action: 'post' | 'resolve';
  pull: Key;
}
