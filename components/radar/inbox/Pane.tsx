import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { List } from '@/components/radar/list/use-list';
import { ReplyBox } from '@/components/radar/reply/ReplyBox';
import { Thread } from '@/components/radar/thread/Thread';
import { Notice } from '@/components/ui/Notice';
import { useLatestAsync } from '@/components/ui/use-async';
import type { PullRef, PullRequest } from '@/lib/core/types/conversation';
import type { ReplyActions } from '@/lib/features/radar/replies/actions';
import type { Item } from '@/lib/features/radar/report/items';
import type { Row } from '@/lib/features/radar/report/rows';
import type { ThreadActions } from '@/lib/features/radar/thread/actions';
import { PaneHeader } from './PaneHeader';
import { PullOverview } from './PullOverview';
import { INBOX } from './strings';
import { useTypeAhead } from './use-type-ahead';

export interface PaneActions {
  readConversation(pull: PullRef): Promise<PullRequest | undefined>;
  thread: ThreadActions;
  reply: ReplyActions;
}

interface Props {
  list: List;
  actions: PaneActions;
  focusRequest: number;
  /** Whether the user has opened the thread, which matters only where it takes the list's place. */
  isOpen: boolean;
  close(): void;
}

/** The current row's thread, between its title and actions above and the reply box below. */
export function Pane({ list, actions, focusRequest, isOpen, close }: Props): VNode {
  const root = useRef<HTMLElement>(null);
  const [, setBlurs] = useState(0);
  const row = useRowBeingAnswered(list, root.current) ?? list.cursor.current;
  const item = row?.item;
  const read = useLatestAsync(
    async () => row && { url: row.pull.url, conversation: await actions.readConversation(row.pull) },
    `${row?.pull.url} ${row?.pull.readAt}`,
  );
  useEffect(() => {
    if (root.current?.checkVisibility()) list.markAnswerSeen(item);
  }, [item?.key, item?.kind === 'sent-request' && item.comment.answer?.commentId, isOpen]);

  // Just after a move, what has been read is still the previous pull request.
  const isLoading = read?.url !== row?.pull.url;
  const conversation = isLoading ? undefined : read?.conversation;
  const takeTypedAhead = useTypeAhead(focusRequest > 0 && isLoading);
  return (
    <section ref={root} class="pane" aria-label={INBOX.pane} onFocusOut={() => setBlurs((count) => count + 1)}>
      {row && <PaneHeader row={row} list={list} close={close} />}
      {row && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: A region that scrolls has to be in reach of the keyboard.
        <div key={row.key} class="pane-body" tabIndex={0}>
          {!item && <PullOverview row={row} list={list} />}
          {item && conversation && <Thread item={item} conversation={conversation} actions={actions.thread} />}
        </div>
      )}
      {row && row !== list.cursor.current && <Notice title={INBOX.gone} />}
      {item?.comment && conversation && list.name !== 'hidden' && (
        <ReplyBox
          key={item.key}
          item={item}
          conversation={conversation}
          snapshot={list.snapshot}
          actions={actions.reply}
          focusRequest={focusRequest}
          takeTypedAhead={takeTypedAhead}
          onLeave={close}
          onNotice={list.triage.notify}
        />
      )}
    </section>
  );
}

/**
 * The row that the user is writing a reply to, if a scan has just taken it from the list. Its box has to stay, or the
 * rest of what they type would reach the next row as keyboard shortcuts.
 */
function useRowBeingAnswered({ cursor, replyStatusOf }: List, pane: HTMLElement | null): Row | undefined {
  const shown = useRef<Row | undefined>(undefined);
  const isWriting = document.activeElement instanceof HTMLTextAreaElement && pane?.contains(document.activeElement);
  const isSent = ({ pull, key }: Item): boolean => ['sending', 'sent'].includes(replyStatusOf(pull, key) ?? '');
  const last = shown.current;
  const hasLeft = last?.item && !cursor.allRows.some(({ key }) => key === last.key) && !isSent(last.item);
  if (isWriting && hasLeft) return last;
  shown.current = cursor.current;
  return undefined;
}
