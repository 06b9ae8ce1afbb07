import type { Token } from 'markdown-it';
import type { VNode } from 'preact';
import { Notice } from '@/components/ui/Notice';
import type { PullRequest, Thread as PullThread } from '@/lib/core/types/conversation';
import { answerIdOf, type CommentItem, type Item, isBlocking } from '@/lib/features/radar/report/items';
import { type ShownComment, threadContext } from '@/lib/features/radar/report/thread-context';
import type { ThreadActions } from '@/lib/features/radar/thread/actions';
import { suggestedEditOf } from '@/lib/integrations/forges/suggested-edit';
import { BeforeReview } from './BeforeReview';
import { CommentRow } from './CommentRow';
import type { CommentTextOptions } from './CommentText';
import { FileHeading } from './FileHeading';
import { Hunk } from './Hunk';
import { PinnedLine } from './PinnedLine';
import { SuggestedEdit } from './SuggestedEdit';
import { THREAD as TEXT } from './strings';
import { useThreadCode } from './use-thread-code';

interface Props {
  item: Item;
  conversation: PullRequest;
  actions: ThreadActions;
}

/** An item's thread with its code, or for a review request, what has been said so far. */
export function Thread({ item, conversation: pull, actions }: Props): VNode {
  if (item.kind === 'review') return <BeforeReview pull={pull} />;
  const { thread, comments } = threadContext(pull, item);
  if (!comments.length) return <Notice title={TEXT.gone}>{TEXT.goneAdvice}</Notice>;
  return (
    <div class="thread">
      {thread?.path ? (
        <ThreadOnCode item={item} pull={pull} comments={comments} thread={thread} actions={actions} />
      ) : (
        <Comments item={item} pull={pull} comments={comments} />
      )}
    </div>
  );
}

interface CommentsProps extends Pick<CommentTextOptions, 'renderSuggestion'> {
  item: CommentItem;
  pull: PullRequest;
  comments: ShownComment[];
}

function ThreadOnCode({
  thread,
  actions,
  ...props
}: CommentsProps & { thread: PullThread; actions: ThreadActions }): VNode {
  const { result, retry } = useThreadCode(props.pull, thread, actions);
  const { path, position, outdated } = thread;
  const loadingLines = position && !result ? position.endLine - position.startLine + 1 : 0;
  function renderSuggestion(block: Token): VNode | undefined {
    const edit = suggestedEditOf(block, props.pull.repository.forge, thread, result?.value);
    return edit ? <SuggestedEdit edit={edit} path={path ?? ''} loadingLines={loadingLines} /> : undefined;
  }
  return (
    <>
      <div class="thread-top">
        <FileHeading thread={thread} />
        {result?.value && result.value.lines.length > 0 && <PinnedLine code={result.value} />}
      </div>
      {outdated && position && <p class="thread-note">{TEXT.outdatedNote}</p>}
      <Hunk thread={thread} result={result} retry={retry} openSettings={actions.openSettings} />
      <Comments {...props} renderSuggestion={renderSuggestion} />
    </>
  );
}

function Comments({ item, pull, comments, renderSuggestion }: CommentsProps): VNode {
  const { commentId } = item.comment;
  const words = (item.kind === 'request' && item.comment.askingWords) || item.comment.words;
  const answerId = answerIdOf(item);
  // An answer is the news, so it takes the request's place as the comment to scroll to.
  const targetId = comments.some(({ comment }) => comment.id === answerId) ? answerId : commentId;
  const tone = isBlocking(item) ? 'blocking' : 'awaiting';
  return (
    <ol>
      {comments.map(({ comment, outcome }) => (
        <CommentRow
          key={comment.id}
          comment={comment}
          outcome={outcome}
          pull={pull}
          tone={comment.id === targetId ? tone : ''}
          isTarget={comment.id === targetId}
          marked={comment.id === commentId ? words : undefined}
          skipsWholeMark={comments.length === 1}
          renderSuggestion={renderSuggestion}
          tags={
            <>
              {pull.author && comment.author?.id === pull.author.id && <span class="role">{TEXT.author}</span>}{' '}
              {comment.id === answerId && <span class="tag awaiting">{TEXT.newAnswer}</span>}
            </>
          }
        />
      ))}
    </ol>
  );
}
