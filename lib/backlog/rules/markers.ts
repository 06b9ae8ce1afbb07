// The extension's comments are known by their first line, which the forges do not show.
import type { NudgeComment } from '../../model/backlog';
import type { Comment, PullRequest } from '../../model/conversation';

export const NUDGE_MARKER = '<!-- pr-feedback-radar:nudge -->';
const REVIEW_MARKER = '<!-- pr-feedback-radar:review -->';
const SCORE = /<!-- pr-feedback-radar:score (100|[1-9]?\d) -->/;

/** Oldest first. On some forges, a reply makes a thread of a comment. */
function marked({ comments, threads }: PullRequest, marker: string): Comment[] {
  return [...comments, ...threads.flatMap((thread) => (thread.path === null ? thread.comments.slice(0, 1) : []))]
    .filter(({ body }) => body.trimStart().startsWith(marker))
    .sort((a, b) => a.sentAt - b.sentAt || a.id.localeCompare(b.id, 'en', { numeric: true }));
}

export function nudgeCommentsOf(pull: PullRequest): NudgeComment[] {
  return marked(pull, NUDGE_MARKER).map(({ id, author, body }) => ({
    id,
    author: author && { id: author.id, handle: author.handle },
    number: Number(/#(\d{1,5})`/.exec(body)?.[1] ?? 0),
  }));
}

/** That of the latest review by the extension, whoever ran it. */
export function scoreOf(pull: PullRequest): number | null {
  const [, score] = SCORE.exec(marked(pull, REVIEW_MARKER).at(-1)?.body ?? '') ?? [];
  return score ? Number(score) : null;
}
