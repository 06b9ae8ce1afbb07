import type { Instant } from '@/lib/core/types/conversation';
import type { OpenPromise, RequestedReview, SentRequest } from '@/lib/features/radar/engine/types';
import { keyPrefixOf } from '@/lib/features/radar/item-keys';
import type { TriagedRequest } from '@/lib/features/radar/triage/marks';
import type { TriageTarget } from '@/lib/features/radar/triage/types';
import type { JudgedPull } from '@/lib/features/radar/types';

/** One row of a view. Triage decisions and drafts are stored under its key. */
export type Item = { key: string; pull: JudgedPull } & (
  | { kind: 'request'; comment: TriagedRequest }
  | { kind: 'promise'; comment: OpenPromise }
  | { kind: 'sent-request'; comment: SentRequest }
  | { kind: 'review'; comment?: undefined; review: RequestedReview }
);

/** An item that stands for a comment, and so has a thread. */
export type CommentItem = Exclude<Item, { kind: 'review' }>;

export function requestItem(pull: JudgedPull, comment: TriagedRequest): Item {
  return { kind: 'request', key: comment.key, pull, comment };
}

export function promiseItems(pull: JudgedPull): Item[] {
  return (pull.verdict.promises ?? []).map((comment) => ({ kind: 'promise', key: comment.key, pull, comment }));
}

export function sentRequestItems(pull: JudgedPull): Item[] {
  const { sentRequests = [] } = pull.verdict;
  return sentRequests.map((comment) => ({ kind: 'sent-request', key: comment.key, pull, comment }));
}

/** The key names the request, so that a review that was marked as done returns when it is requested again. */
export function reviewItems(pull: JudgedPull): Item[] {
  const review = pull.verdict.reviewRequested;
  if (!review) return [];
  const request = review.requestedAt ?? (review.askedAgain ? 'again' : 'first');
  return [{ kind: 'review', key: `${keyPrefixOf(pull)}review-request|${request}`, pull, review }];
}

/** The items of every kind on a pull request, whatever the user's triage. */
export function itemsOn(pull: JudgedPull): Item[] {
  const requests = pull.verdict.requests.flatMap((request) => (request.closure ? [] : requestItem(pull, request)));
  return [...requests, ...reviewItems(pull), ...promiseItems(pull), ...sentRequestItems(pull)];
}

export function isAnswered({ kind, comment }: Item): boolean {
  return kind === 'sent-request' && comment.answer !== undefined;
}

/** The id of the comment that answers what the user asked, once there is one. */
export function answerIdOf({ kind, comment }: Item): string | undefined {
  return kind === 'sent-request' ? comment.answer?.commentId : undefined;
}

export function isBlocking({ kind, comment }: Item): boolean {
  return kind === 'request' && comment.blocking !== null;
}

export function triageTargetOf({ key, comment }: Item): TriageTarget {
  return comment ? { key, contentHash: comment.contentHash, wordingHash: comment.wordingHash } : { key };
}

/** The time from which an item's wait is counted. */
export function waitingSinceOf(item: Item): Instant {
  if (item.kind === 'review') return item.review.requestedAt ?? item.pull.createdAt;
  if (item.kind === 'promise') return item.comment.promisedAt;
  return (item.kind === 'sent-request' && item.comment.answer?.at) || item.comment.askedAt;
}

/** The handles of the people on the other side: who asks, who was promised, who was asked or who has answered. */
export function peopleOf(item: Item): string[] {
  if (item.kind === 'request') return [item.comment.asker];
  if (item.kind === 'review') return item.pull.author ? [item.pull.author] : [];
  if (item.kind === 'promise') return item.comment.promisedTo ? [item.comment.promisedTo] : [];
  const { answer, askedOf } = item.comment;
  return answer ? [answer.by] : askedOf.map(({ handle }) => handle);
}

/** Where an item is on its forge. */
export function urlOf(item: Item): string {
  return (item.kind === 'sent-request' && item.comment.answer?.url) || (item.comment ?? item.pull).url;
}
