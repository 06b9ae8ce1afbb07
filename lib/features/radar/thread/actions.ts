import { openSettings } from '@/lib/core/open-settings';
import type { PullRequest, Thread } from '@/lib/core/types/conversation';
import type { Result } from '@/lib/core/types/problem';
import type { ThreadCode } from '@/lib/core/types/thread-code';
import type { CommentItem } from '@/lib/features/radar/report/items';
import { readThreadCode } from '@/lib/integrations/forges/thread-code';

const MAX_REMEMBERED_THREADS = 30;

export interface ThreadActions {
  /** The thread's code if it needs no reading, so that it can be drawn together with the comments. */
  knownCode(pull: PullRequest, thread: Thread): ThreadCode | undefined;
  /** May send requests to the forge. */
  readCode(pull: PullRequest, thread: Thread): Promise<Result<ThreadCode>>;
  /** Describes the items in Markdown, for the clipboard. */
  copyForAgent(items: CommentItem[]): Promise<string>;
  openSettings(): void;
}

const remembered = new Map<string, ThreadCode>();

function keyOf({ url }: PullRequest, { path, position }: Thread): string {
  return JSON.stringify([url, path, position]);
}

export const threadActions: ThreadActions = {
  knownCode(pull, thread) {
    const { path, hunk, position } = thread;
    return hunk?.length || !position ? { path: path ?? '', lines: hunk ?? [] } : remembered.get(keyOf(pull, thread));
  },
  async readCode(pull, thread) {
    const result = await readThreadCode(pull, thread);
    if (result.value) remembered.set(keyOf(pull, thread), result.value);
    for (const key of [...remembered.keys()].slice(0, -MAX_REMEMBERED_THREADS)) remembered.delete(key);
    return result;
  },
  // The rules that mask secrets are large, and most visits never need them.
  copyForAgent: async (items) => (await import('./agent-text')).formatForAgent(items),
  openSettings,
};
