import { formatList, plural } from '@/lib/core/text/grammar';
import { formatDay } from '@/lib/core/text/times';
import type { Instant } from '@/lib/core/types/conversation';

/** The user pastes this text as their own, so it is in the first person. */
export const STAND_UP = {
  title: (now: Instant) => `Pull requests, ${formatDay(now, now)}`,
  awaiting: 'Awaiting my response',
  toReview: 'To review',
  waiting: 'Waiting on others',
  promised: 'I promised',
  blocked: 'blocked by me',
  stale: 'as of an earlier scan',
  required: 'required',
  askedAgain: 'asked again',
  draft: 'draft',
  by: (author: string) => `by ${author}`,
  via: (team: string) => `via ${team}`,
  on: (handles: string[]) => (handles.length ? `on ${formatList(handles)}` : 'on anybody'),
  to: (handle: string) => `to ${handle}`,
  nothingAwaits: 'Nothing awaits my response.',
  incomplete: 'The last scan was incomplete, so this list may be too.',
  unscanned: 'There is no recent scan, so this list may be out of date.',
  reading: 'Some comments were still being read, so this list may change.',
  sending: 'A reply was still being sent, so this list may change.',
  unsent: (count: number) => `${plural(count, 'reply', 'replies')} of mine may not have been posted: sending failed.`,
  uncounted: (older: number, notSure: number, viaTeam: number): string[] => {
    const parts = [
      older && plural(older, 'older request'),
      notSure && `${plural(notSure, 'comment')} that may be for me`,
      viaTeam && `${plural(viaTeam, 'request')} to my teams`,
    ].filter((part) => part !== 0);
    return parts.length ? [`Not listed: ${formatList(parts)}.`] : [];
  },
};
