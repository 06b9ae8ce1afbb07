// The text of the "Why listed?" tab.

import { plural } from '@/lib/core/text/grammar';
import { formatAgo } from '@/lib/core/text/times';
import type { Instant } from '@/lib/core/types/conversation';

export const PULL_HEADER = {
  by: (author: string): string => `by ${author}`,
  read: (at: Instant, now: Instant): string => `read ${formatAgo(at, now)}`,
};

export const EXPLAIN = {
  search: 'Search, or paste a link to a comment',
  requests: (count: number): string => `${plural(count, 'request')} to you`,
  reading: { heading: 'Reading the pull request…', advice: 'No scan has stored it, so it is being fetched.' },
  closed: {
    heading: 'That pull request is no longer open',
    advice: 'It was merged or closed, or its repository is archived, so nothing on it awaits you.',
  },
  'no-account': {
    heading: 'No account can read that pull request',
    advice: 'Connect or resume one for its host in the settings.',
  },
  unread: { heading: 'That pull request could not be read', advice: 'Somebody may be waiting for you there.' },
  notALink: {
    heading: 'That is not a link to a pull request',
    advice: 'Copy the address of its page, or of one of its comments.',
  },
  outOfDate: (readAt: Instant, now: Instant): string =>
    `This is the conversation as it was read ${formatAgo(readAt, now)}. Anything newer is missing.`,
  choose: {
    heading: 'Why is a comment listed, or not?',
    advice: 'Choose a pull request, or paste the link to a comment, to see how the radar read it.',
  },
  none: {
    heading: 'No pull request has been read yet',
    advice: 'After a scan, this page says of each comment why it is listed or not.',
  },
  provisional: 'This is a quick first reading, so a verdict may change once the radar has read these comments closely.',
  provisionalOutOfScope:
    'This is a quick first reading. Scans do not cover this pull request, so open its page to have its comments read closely.',
  notFound: 'That comment is not here.',
  notFoundAdvice: 'It may be newer than the last scan, deleted, or in an unsent review.',
  noComments: (readAt: Instant, now: Instant): string =>
    `It had no comments when it was read, ${formatAgo(readAt, now)}.`,
  hidden: (state: string): string => `You have hidden it: ${state}.`,
};

export const TEST_CASE = {
  copy: 'Copy as a test case',
  copied: 'Copied as a test case',
  clipboardRefused: 'The browser blocked access to the clipboard. Copy it from here.',
  replaced: 'Known names, mentions, addresses and the title are replaced.',
  kept: 'The comments’ other words and code are not,',
  advice: 'so read it before you share it. In a bug report, say which comment the radar has wrong.',
  label: 'Test case',
  close: 'Close',
};
