import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { Avatar } from '@/components/ui/Avatar';
import { LinkButton } from '@/components/ui/LinkButton';
import { formatAgo, formatClock, formatDay } from '@/lib/core/text/times';
import { DAY } from '@/lib/core/utils/time';
import type { ShownComment } from '@/lib/features/radar/report/thread-context';
import { CommentText, type CommentTextOptions } from './CommentText';
import { COMMENT as TEXT } from './strings';
import './thread.css';

const MAX_PREVIEW_LINES = 24;
const MAX_PREVIEW_CHARS = 1500;
/** An older comment shows its date. */
const MAX_RELATIVE_AGE_MS = 14 * DAY;

interface Props extends ShownComment, CommentTextOptions {
  /** The CSS class that colours the comment's edge. */
  tone?: string;
  /** The comment is the one that the user selected or linked to, and is scrolled into view. */
  isTarget?: boolean;
  /** Shown after the writer's name. */
  tags?: ComponentChildren;
  children?: ComponentChildren;
}

export function CommentRow({
  comment,
  outcome,
  tone = '',
  isTarget = false,
  tags,
  children,
  ...options
}: Props): VNode {
  const row = useRef<HTMLLIElement>(null);
  const [isExpanded, setExpanded] = useState(false);
  useEffect(() => {
    if (isTarget && row.current) return revealWhenShown(row.current);
  }, [isTarget]);

  const { author, sentAt, editedAt, url } = comment;
  const text = (comment.text ?? comment.body).trim();
  const shown = isExpanded || isTarget || options.marked ? text : previewOf(text);
  const now = Date.now();
  return (
    <li ref={row} class={`comment ${tone}`} aria-current={isTarget}>
      <Avatar name={author?.handle ?? ''} />
      <p class="byline">
        <strong dir="auto">{author?.handle ?? TEXT.deleted}</strong>{' '}
        {outcome && <span class={outcome}>{TEXT.reviewOutcomes[outcome]} </span>}
        <a href={url} title={`${formatDay(sentAt, now)}, ${formatClock(sentAt)}`} target="_blank" rel="noreferrer">
          {now - sentAt < MAX_RELATIVE_AGE_MS ? formatAgo(sentAt, now) : formatDay(sentAt, now)}
          {editedAt !== null && ` · ${TEXT.edited}`}
        </a>{' '}
        {tags}
      </p>
      {text && <CommentText text={shown} {...options} />}
      {shown.length < text.length && (
        <p>
          <LinkButton onClick={() => setExpanded(true)}>{TEXT.showAll}</LinkButton>
        </p>
      )}
      {children}
    </li>
  );
}

/** A narrow inbox draws the thread before showing it, and what is not shown cannot be scrolled to. Returns the clean-up. */
function revealWhenShown(row: HTMLElement): () => void {
  let wasShown = false;
  const observer = new ResizeObserver(() => {
    const isShown = row.offsetHeight > 0;
    if (isShown && !wasShown) {
      row.scrollIntoView({ block: 'nearest' });
      // A comment can be taller than the screen.
      row.querySelector('mark')?.scrollIntoView({ block: 'nearest' });
    }
    wasShown = isShown;
  });
  observer.observe(row);
  return () => observer.disconnect();
}

/** A comment with a suggested edit is never cut, since half of an edit would read as another edit. */
function previewOf(text: string): string {
  if (/(?:```|~~~) *suggestion/i.test(text)) return text;
  // `toWellFormed` repairs an emoji that the cut has split in two.
  return text.slice(0, MAX_PREVIEW_CHARS).toWellFormed().split('\n').slice(0, MAX_PREVIEW_LINES).join('\n');
}
