import { plural } from '@/lib/core/text/grammar';

export const INBOX = {
  pane: 'Conversation',
  back: 'Back to the list',
  open: (forge: string): string => `Open on ${forge}`,
  by: (author: string): string => `by ${author}`,
  allItems: (count: number): string => `For all ${count}:`,
  selectedItems: (count: number): string => `For the ${count} selected:`,
  review: (forge: string): string => `Review on ${forge}`,
  nothingSelected: 'A thread shows here, with its code. Press\u00a0? for the keys.',
  resolveOne: 'Resolve works on one thread at a time.',
  gone: 'This has left the list while you were writing. Your draft is kept.',
  copyForAgent: 'Copy for an agent',
  copyForStandUp: 'Copy for stand-up',
  copying: 'Copying…',
  copiedForAgent: (count: number): string => `Copied ${plural(count, 'thread')} for an agent`,
  copiedForStandUp: 'Copied for stand-up',
  notCopied: (cause: string): string => `That could not be copied: ${cause}`,
  keys: [
    { keys: ['Space'], help: 'Scroll the thread; with Shift, back' },
    { keys: ['Ctrl+Enter'], help: 'Send the reply' },
    { keys: ['Ctrl+Shift+Enter'], help: 'Reply and resolve' },
    { keys: ['Shift+R'], help: 'Resolve' },
    { keys: ['c'], help: 'Copy for an agent' },
    { keys: ['Shift+C'], help: 'Copy its whole pull request' },
  ],
};
