import type { PullRequest } from '../model/conversation';
import { ForgeFailure } from './failure';

const MOST_COMMENTS = 5000;
/** GitHub allows 65,536 characters, and Azure DevOps 150,000. */
const LONGEST_COMMENT = 200_000;

/** Called with the forge's own count too, so that the refusal comes before the paging. */
export function checkCommentCount(count: number): void {
  if (count > MOST_COMMENTS)
    throw new ForgeFailure({ cause: 'too-many-comments', detail: MOST_COMMENTS.toLocaleString('en') });
}

/** Refuses a pull request whole, since any part that was left out could hold a request or its answer. */
export function withinLimits(pull: PullRequest): PullRequest {
  const comments = [...pull.comments, ...pull.reviews, ...pull.threads.flatMap((thread) => thread.comments)];
  checkCommentCount(comments.length);
  // What automation writes is never read, however long it is.
  const long = comments.find(({ author, body }) => author?.kind === 'person' && body.length > LONGEST_COMMENT);
  if (!long) return pull;
  throw new ForgeFailure({ cause: 'comment-too-long', detail: LONGEST_COMMENT.toLocaleString('en'), link: long.url });
}
