import { formatList, plural } from '@/lib/core/text/grammar';

const MODIFIER = globalThis.navigator?.userAgent?.includes('Mac') ? '⌘' : 'Ctrl';

export const REPLY_BOX = {
  label: 'Your reply',
  placeholder: (handle: string | undefined) => (handle ? `Reply to ${handle}…` : 'Reply…'),
  reminderPlaceholder: 'Send a reminder…',
  write: 'Write',
  preview: 'Preview',
  nothingToPreview: 'Nothing to preview.',
  reply: 'Reply',
  replyKeys: `${MODIFIER}+Enter`,
  replyAndResolve: 'Reply and resolve',
  replyAndResolveKeys: `${MODIFIER}+Shift+Enter`,
  resolve: 'Resolve',
  resolveKeys: 'Shift+R',
  remind: 'Remind',
  remindKeys: 'r',
  author: 'Reply as',
  sending: 'Sending…',
  empty: 'Type a reply first.',
  tooLong: (excess: number, forge: string) =>
    `The reply is ${plural(excess, 'character')} longer than ${forge} allows. Shorten it.`,
  nothingToResolve: 'This comment has no open thread to resolve.',
  changed: (handles: string[]) => `${formatList(handles)} wrote since you began. Read that before you send.`,
  someone: 'Somebody',
  notSaved: 'Your draft could not be saved.',
  notSavedFix: 'Copy it before you leave, and check that the disk has room.',
  notRecorded: 'The reply could not be recorded. Check that the disk has room, and look at the thread.',
  underWay: 'An earlier press is already being carried out.',
  open: (forge: string) => `Open on ${forge}`,
  earlierRefusal: { cause: 'Your token was refused at the time.', fix: 'Try again.' },
  replaceToken: 'Replace token',
  checkAgain: 'Check again',
  checking: 'Checking…',
  dismiss: 'Dismiss',
};

export const ORPHANS = {
  label: 'Unsent drafts',
  title: 'You have an unsent draft.',
  why: 'Its comment is no longer in any list.',
  finishThere: 'Open the thread to finish there.',
  text: 'Draft',
  copy: 'Copy',
  copied: 'Copied',
  copyRefused: 'The browser blocked access to the clipboard. Copy the text from here.',
  discard: 'Discard',
  more: (count: number) => `${count} more`,
};
