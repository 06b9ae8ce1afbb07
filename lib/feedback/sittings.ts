// Only some forges send a review as one thing. On the others it is comments and a vote, made at one sitting.
import type { Comment, PullRequest, Review } from '../model/conversation';

const MINUTE = 60_000;
const SITTING = 10 * MINUTE;
/** A comment this close to a vote is what the voter had to say about it. */
const WITH_THE_VOTE = 2 * MINUTE;

function apart(one: Comment, other: Comment): number {
  return Math.abs(one.sentAt - other.sentAt);
}

export function atOneSitting(one: Comment, other: Comment): boolean {
  return one.author?.id === other.author?.id && apart(one, other) <= SITTING;
}

/** Top-level comments, summaries and votes, each vote joined to its summary if it has one. */
export function outsideThreads({ comments, reviews }: PullRequest): { comment: Comment; verdict: Review | null }[] {
  const isVote = (review: Review): boolean => !review.body.trim();
  const verdictOf = (review: Review): Review | null => (review.outcome === 'commented' ? null : review);
  const written = [
    ...comments.map((comment) => ({ comment, verdict: null })),
    ...reviews.filter((review) => !isVote(review)).map((review) => ({ comment: review, verdict: verdictOf(review) })),
  ];
  const votes = reviews
    .filter((review) => isVote(review) && verdictOf(review))
    .flatMap((vote) => {
      const [summary] = written
        .filter(
          ({ comment, verdict }) => !verdict && atOneSitting(comment, vote) && apart(comment, vote) <= WITH_THE_VOTE,
        )
        .sort((a, b) => apart(a.comment, vote) - apart(b.comment, vote));
      if (summary) summary.verdict = vote;
      return summary ? [] : [{ comment: vote, verdict: vote }];
    });
  return [...written, ...votes];
}
