import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { formatList } from '@/lib/core/text/grammar';
import type { PullRequest, Thread } from '@/lib/core/types/conversation';
import { topLevelComments } from '@/lib/features/radar/report/thread-context';
import { CommentRow } from './CommentRow';
import { Location } from './FileHeading';
import { COMMENT, BEFORE_REVIEW as TEXT } from './strings';

const MAX_INITIAL_COMMENTS = 8;

/** What a reviewer should know before starting: what has been said, and where threads are still open. */
export function BeforeReview({ pull }: { pull: PullRequest }): VNode {
  const [isExpanded, setExpanded] = useState(false);
  const comments = topLevelComments(pull);
  const shown = isExpanded ? comments : comments.slice(-MAX_INITIAL_COMMENTS);
  const threads = pull.threads.filter(({ path, resolved, comments }) => path !== null && !resolved && comments.length);
  if (!comments.length && !threads.length)
    return (
      <div class="placeholder">
        <h3>{TEXT.empty}</h3>
        <p class="muted">{TEXT.emptyAdvice}</p>
      </div>
    );
  return (
    <div class="before-review">
      {comments.length > 0 && (
        <div class="thread">
          <h3 class="thread-heading">{TEXT.heading}</h3>
          {shown.length < comments.length && (
            <button type="button" class="unfold" onClick={() => setExpanded(true)}>
              {TEXT.earlier(comments.length - shown.length)}
            </button>
          )}
          <ol>
            {shown.map((each) => (
              <CommentRow key={each.comment.id} {...each} pull={pull} />
            ))}
          </ol>
        </div>
      )}
      {threads.length > 0 && (
        <div class="thread">
          <h3 class="thread-heading">{TEXT.openThreads(threads.length)}</h3>
          <ul class="open-threads">{threads.map(renderOpenThread)}</ul>
        </div>
      )}
    </div>
  );
}

function renderOpenThread(thread: Thread): VNode {
  const { comments } = thread;
  const names = [...new Set(comments.map(({ author }) => author?.handle ?? COMMENT.deleted))];
  return (
    <li key={comments[0]?.id}>
      <a href={comments[0]?.url} target="_blank" rel="noreferrer">
        <Location thread={thread} />
        <span class="muted">{TEXT.people(formatList(names), comments.length)}</span>
      </a>
    </li>
  );
}
