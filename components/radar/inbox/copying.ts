import type { Command } from '@/components/radar/list/commands';
import type { CommentItem } from '@/lib/features/radar/report/items';
import { standUpOf } from '@/lib/features/radar/stand-up/stand-up';
import type { ThreadActions } from '@/lib/features/radar/thread/actions';
import type { Snapshot } from '@/lib/features/radar/types';
import { INBOX } from './strings';

type Notify = (message: string) => void;

const COPY_ICON = { path: 'M5.5 5.5h8v8h-8ZM10.5 3.5v-1h-8v8h1' };

async function copy(text: Promise<string> | string, doneMessage: string, notify: Notify): Promise<void> {
  try {
    notify(INBOX.copying);
    await navigator.clipboard.writeText(await text);
    notify(doneMessage);
  } catch (error) {
    notify(INBOX.notCopied((error as Error).message));
  }
}

export function copyForAgentCommand({ copyForAgent }: ThreadActions, notify: Notify): Command {
  return {
    key: 'c',
    label: INBOX.copyForAgent,
    icon: COPY_ICON,
    isMinor: true,
    run({ items }) {
      const threads = items.filter((item): item is CommentItem => item.kind !== 'review');
      if (threads.length) void copy(copyForAgent(threads), INBOX.copiedForAgent(threads.length), notify);
    },
  };
}

export function copyForStandUp(snapshot: Snapshot, notify: Notify): Promise<void> {
  return copy(standUpOf(snapshot, Date.now()), INBOX.copiedForStandUp, notify);
}
