import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { List } from '@/components/radar/list/use-list';
import { ReplyBox } from '@/components/radar/reply/ReplyBox';
import { keepEndInView } from '@/components/radar/thread/keep-end-in-view';
import { Thread } from '@/components/radar/thread/Thread';
import { useKeyboardShortcuts } from '@/components/radar/use-keyboard-shortcuts';
import { Notice } from '@/components/ui/Notice';
import { useLatestAsync } from '@/components/ui/use-async';
import type { PullRef, PullRequest } from '@/lib/core/types/conversation';
import type { ReplyActions } from '@/lib/features/radar/replies/actions';
import type { ThreadActions } from '@/lib/features/radar/thread/actions';
import { PaneHeader } from './PaneHeader';
import { PullOverview } from './PullOverview';
import { INBOX } from './strings';
import { useRowBeingAnswered } from './use-row-being-answered';
import { useScrollKeys } from './use-scroll-keys';
import { useSeenAnswer } from './use-seen-answer';
import { useTypeAhead } from './use-type-ahead';
import './pane.css';

export interface PaneActions {
  readConversation(pull: PullRef): Promise<PullRequest | undefined>;
  thread: ThreadActions;
  reply: ReplyActions;
}

interface Props {
  list: List;
  actions: PaneActions;
  focusRequest: number;
  close(): void;
}

/** The current row's thread, between its title and actions above and the reply box below. */
export function Pane({ list, actions, focusRequest, close }: Props): VNode {
  const body = useRef<HTMLDivElement>(null);
  const kept = useRowBeingAnswered(list);
  const row = kept.row ?? list.cursor.current;
  const item = row?.item;
  const read = useLatestAsync(
    async () => row && { url: row.pull.url, conversation: await actions.readConversation(row.pull) },
    `${row?.pull.url} ${row?.pull.readAt}`,
  );

  // Just after a move, what has been read is still the previous pull request.
  const isLoading = read?.url !== row?.pull.url;
  const conversation = isLoading ? undefined : read?.conversation;
  const takeTypedAhead = useTypeAhead(focusRequest > 0 && isLoading);
  useSeenAnswer(list, conversation && item, body);
  useScrollKeys(body);
  useLayoutEffect(() => keepEndInView(body.current), [row?.key]);
  // The box acts on one thread, so it is put away while the other buttons act on a selection.
  const isForSeveral = list.selection.items.length > 0 || (row !== undefined && !item);
  useKeyboardShortcuts(isForSeveral ? { R: () => list.triage.notify(INBOX.resolveOne) } : {});
  return (
    <section class="pane" aria-label={INBOX.pane} onFocusOut={kept.onFocusOut}>
      {!row && <p class="nothing-selected">{INBOX.nothingSelected}</p>}
      {row && <PaneHeader row={row} list={list} close={close} />}
      {row && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: A region that scrolls has to be in reach of the keyboard.
        <div key={row.key} ref={body} class="pane-body" tabIndex={0}>
          {!item && <PullOverview row={row} list={list} />}
          {item && conversation && <Thread item={item} conversation={conversation} actions={actions.thread} />}
        </div>
      )}
      {kept.row && <Notice title={INBOX.gone} />}
      {item?.comment && conversation && !isForSeveral && list.name !== 'hidden' && (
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
