import type { FeedbackRequest, OpenPromise, RequestedReview, SentRequest } from '@/lib/features/radar/engine/types';
import type { JudgedPull } from '@/lib/features/radar/types';

/** One row of a view. Triage decisions and drafts are stored under its key. */
export type Item = { key: string; pull: JudgedPull } & (
  | { kind: 'request'; comment: FeedbackRequest }
  | { kind: 'promise'; comment: OpenPromise }
  | { kind: 'sent-request'; comment: SentRequest }
  | { kind: 'review'; comment?: undefined; review: RequestedReview }
);

/** An item that stands for a comment, and so has a thread. */
export type CommentItem = Exclude<Item, { kind: 'review' }>;
