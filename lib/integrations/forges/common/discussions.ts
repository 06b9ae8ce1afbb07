// For forges on which every comment starts a discussion, and a review is a vote with no text.
import type { Actor, Instant, PullComment, PullRef, PullRequest, Review, Thread } from '@/lib/core/types/conversation';

/** Separates top-level comments from threads. A discussion that is on no file and has no reply is a comment. */
export function splitDiscussions(discussions: Thread[]): Pick<PullRequest, 'comments' | 'threads'> {
  const isComment = ({ path, comments }: Thread): boolean => path === null && comments.length === 1;
  return {
    comments: discussions
      .filter(isComment)
      .flatMap(({ id, canResolve, comments, resolved }) =>
        comments.map((comment): PullComment => ({ ...comment, resolved, thread: { id, canResolve } })),
      ),
    threads: discussions.filter((discussion) => discussion.comments.length > 0 && !isComment(discussion)),
  };
}

export interface Vote {
  author: Actor;
  outcome: Review['outcome'];
  sentAt: Instant;
}

/**
 * Turns the history of votes into reviews. A review `counts` towards the merge only if it is its author's last vote and
 * matches a current vote that counts. A current vote that is missing from the history is added, with the time of its
 * author's last known vote, or else the time when the pull request was created.
 */
export function toReviews(
  pull: PullRef,
  voteHistory: Vote[],
  currentVotes: (Omit<Vote, 'sentAt'> & { counts: boolean })[],
): Review[] {
  const history = voteHistory.toSorted((a, b) => a.sentAt - b.sentAt).map((vote) => ({ ...vote, counts: false }));
  for (const vote of currentVotes) {
    const last = history.findLast(({ author }) => author.id === vote.author.id);
    if (last?.outcome === vote.outcome) last.counts = vote.counts;
    else history.push({ ...vote, sentAt: last?.sentAt ?? pull.createdAt });
  }
  return history.map((vote, index) => ({
    ...vote,
    id: `vote|${index}`,
    url: pull.url,
    body: '',
    editedAt: null,
    resolved: false,
    reviewId: null,
  }));
}
