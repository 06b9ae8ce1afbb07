// Only some forges send a review as one thing. On the others it is comments and a vote, sent at about the same time.
import type { PullComment, PullRequest, Review, Thread } from '@/lib/core/types/conversation';
import { isGenerated } from './generated';

const MAX_REVIEW_SPAN_MS = 10 * 60_000;
/** A comment this close to a vote is what the voter had to say about it. */
const MAX_VOTE_GAP_MS = 2 * 60_000;

function gapBetween(one: PullComment, other: PullComment): number {
  return Math.abs(one.sentAt - other.sentAt);
}

/** Whether one person sent both comments as parts of one review. */
export function areSentTogether(one: PullComment, other: PullComment): boolean {
  if (one.reviewId === other.id || other.reviewId === one.id) return true;
  return one.author?.id === other.author?.id && gapBetween(one, other) <= MAX_REVIEW_SPAN_MS;
}

/** A comment, and where it was said. */
export interface PlacedComment {
  comment: PullComment;
  thread: Thread | null;
  /** The comment is on the whole pull request. It stays so when a reply makes a thread of it. */
  topLevel: boolean;
  /** The approval, request for changes or dismissed review that the comment is, or goes with. */
  vote: Review | null;
}

/** Every comment and vote, oldest first. */
export function timelineOf(pull: PullRequest): PlacedComment[] {
  const inThreads = pull.threads.flatMap((thread) =>
    thread.comments
      .slice(thread.path === null ? 1 : 0)
      .map((comment) => ({ comment, thread, topLevel: false, vote: null })),
  );
  // The sort is stable, so within one second a summary precedes its threads and replies keep their order.
  return [...topLevelOf(pull), ...inThreads].sort((a, b) => a.comment.sentAt - b.comment.sentAt);
}

/** Top-level comments, summaries and votes, each vote joined to its summary if it has one. */
function topLevelOf({ comments, reviews, threads }: PullRequest): PlacedComment[] {
  const hasWords = (review: Review): boolean => review.body.trim() !== '';
  const voteIn = (review: Review): Review | null => (review.outcome === 'commented' ? null : review);
  const written: PlacedComment[] = [
    ...comments.map((comment) => ({ comment, thread: null, topLevel: true, vote: null })),
    ...reviews.filter(hasWords).map((comment) => ({ comment, thread: null, topLevel: true, vote: voteIn(comment) })),
    ...threads.flatMap((thread) =>
      thread.comments
        .slice(0, thread.path === null ? 1 : 0)
        .map((comment) => ({ comment, thread, topLevel: true, vote: null })),
    ),
  ];
  const bareVotes = reviews
    .filter((review) => !hasWords(review) && voteIn(review))
    .flatMap((vote) => {
      // Only the nearest comment will do: if somebody else spoke in between, the vote came after what they said.
      const [nearest] = written
        .filter(({ comment }) => gapBetween(comment, vote) <= MAX_VOTE_GAP_MS && !isGenerated(comment))
        .sort((a, b) => gapBetween(a.comment, vote) - gapBetween(b.comment, vote));
      const summary = nearest && !nearest.vote && areSentTogether(nearest.comment, vote) ? nearest : undefined;
      if (summary) summary.vote = vote;
      return summary ? [] : [{ comment: vote, thread: null, topLevel: true, vote }];
    });
  return [...written, ...bareVotes];
}
