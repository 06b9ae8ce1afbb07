import { plural } from '@/lib/core/text/grammar';
import type { Review } from '@/lib/core/types/conversation';

export const COMMENT = {
  deleted: 'A deleted account',
  reviewOutcomes: {
    approved: 'approved',
    'changes-requested': 'requested changes',
    commented: 'reviewed',
    dismissed: 'reviewed',
  } satisfies Record<Review['outcome'], string>,
  edited: 'edited',
  showAll: 'The whole comment',
  showAllLines: (count: number): string => `Show all ${count.toLocaleString('en')} lines`,
  showLongLines: 'Show long lines in full',
  replacesLines: 'The lines that it replaces are not shown.',
  removesLines: 'It removes the commented lines.',
};

export const PICTURE = {
  load: (host: string): string => `Load from ${host}`,
  loading: (host: string): string => `Loading from ${host}…`,
  failed: (host: string): string => `The picture did not load. It may be gone, or need you to be signed in to ${host}.`,
  open: 'Open it in a tab',
};

export const THREAD = {
  outdated: 'Outdated',
  outdatedNote: 'These lines have changed since. This is the code that the thread began on.',
  resolved: 'Resolved',
  loading: 'Loading the code…',
  unread: 'The code could not be read.',
  showCode: 'Show the code',
  author: 'Author',
  newAnswer: 'New answer',
  gone: 'This comment is no longer in the conversation.',
  goneAdvice: 'It was probably deleted. Scan to update the list.',
};

export const BEFORE_REVIEW = {
  heading: 'The conversation so far',
  empty: 'No conversation yet',
  emptyAdvice: 'There is nothing to catch up on before you review.',
  earlier: (count: number): string => `Show ${plural(count, 'earlier comment')}`,
  openThreads: (count: number): string => `${plural(count, 'open thread')} on the code`,
  people: (names: string, comments: number): string => `${names} · ${plural(comments, 'comment')}`,
};
