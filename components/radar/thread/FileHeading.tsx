import type { VNode } from 'preact';
import { Icon } from '@/components/ui/Icon';
import type { Thread } from '@/lib/core/types/conversation';
import { THREAD as TEXT } from './strings';

const FILE_ICON = { path: 'M3.5 1.75h5.5l3.5 3.5v9h-9ZM9 1.75v3.5h3.5' };

export function FileHeading({ thread }: { thread: Thread }): VNode {
  return (
    <h3 class="thread-heading">
      <Icon shape={FILE_ICON} />
      <Location thread={thread} /> {thread.outdated && <span class="tag stale">{TEXT.outdated}</span>}{' '}
      {thread.resolved && <span class="tag">{TEXT.resolved}</span>}
    </h3>
  );
}

/** `src/cart.ts:12`, or `src/cart.ts:12–15`, with the file's name in bold. */
export function Location({ thread: { path, line, position } }: { thread: Thread }): VNode {
  const nameAt = (path ?? '').lastIndexOf('/') + 1;
  // The position is where the thread began, and `line` is where it is now.
  const start = line && position ? line - (position.endLine - position.startLine) : line;
  return (
    <span class="location">
      {path?.slice(0, nameAt)}
      <wbr />
      <strong>{path?.slice(nameAt)}</strong>
      {line !== undefined && (start === line ? `:${line}` : `:${start}–${line}`)}
    </span>
  );
}
