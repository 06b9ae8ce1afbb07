import type { Forge, Thread } from '@/lib/core/types/conversation';
import type { SuggestedEdit, ThreadCode } from '@/lib/core/types/thread-code';

/** A fenced block of a comment: the text after its opening fence, and the text between its fences. */
export interface FencedBlock {
  info: string;
  content: string;
}

/**
 * What a block in one of the thread's comments would change, or null if the block is not a suggestion. `code` is
 * undefined while it is being read, and if it could not be.
 */
export function suggestedEditOf(
  { info, content }: FencedBlock,
  _forge: Forge,
  _thread: Pick<Thread, 'position'>,
  code: ThreadCode | undefined,
): SuggestedEdit | null {
  if (!info.startsWith('suggestion')) return null;
  const before = (code?.lines ?? []).filter(({ isCommented }) => isCommented).map(({ text }) => text);
  return { before, after: content ? content.replace(/\r?\n$/, '').split(/\r?\n/) : [] };
}
