// The popup's and the inbox's text. The triage actions' labels are in triage-actions.ts.

import { formatList, plural } from '@/lib/core/text/grammar';
import { formatAgo } from '@/lib/core/text/times';
import type { Instant } from '@/lib/core/types/conversation';
import type { ListName } from '@/lib/features/radar/report/views';
import { FORGE_NAMES } from '@/lib/integrations/forges/descriptions';

export const RADAR = {
  settings: 'Settings',
  openInbox: 'Open the inbox',
  lastScan: (at: Instant | null | undefined, now: Instant): string =>
    at ? `Last complete scan ${formatAgo(at, now)}` : 'No complete scan yet',
  whyNotListed: 'Why not listed?',

  firstRun: {
    noAccount: {
      heading: 'See who is waiting for you',
      advice: `The radar reads pull requests on ${formatList(FORGE_NAMES)}, and lists what people have asked of you.`,
      action: 'Connect an account',
    },
    noScope: {
      heading: 'Choose what to scan',
      advice: 'Your account is connected. Pick repositories, or follow everything you are involved in.',
      action: 'Pick repositories',
    },
  },
  empty: {
    showAwaiting: 'Show what awaits you',
    incomplete: 'The last scan was incomplete',
    incompleteAdvice: 'Somebody may be waiting for you in what could not be read.',
    catchingUp: 'Still reading',
    sending: 'Sending your reply…',
    elsewhere: (count: number, list: string): string => `${plural(count, 'match', 'matches')} under ${list}`,
    scanning: 'Scanning…',
    unscanned: 'Waiting for a scan',
    unscannedAdvice: 'Requests appear here as they are found.',
    filtered: 'Nothing here matches',
    clearFilters: 'Show everything',
  },

  views: 'Views',
  /** `short` is the name in a narrow list. The report's own wording stands in for `empty` under Awaiting and New. */
  lists: {
    awaiting: { name: 'Awaiting', short: 'Awaiting', about: 'What people have asked of you.', empty: '' },
    new: { name: 'New', short: 'New', about: 'What you have not seen or been sent before.', empty: '' },
    'via-team': {
      name: 'Via a team',
      short: 'Team',
      about: 'Asked of a team of yours. Anybody’s answer closes it, and it is not on the badge.',
      empty: 'Nothing is asked of your teams.',
    },
    older: {
      name: 'Older',
      short: 'Older',
      about: 'Old requests on pull requests from before your window. They are not on the badge.',
      empty: 'No old requests are left.',
    },
    'to-review': {
      name: 'To review',
      short: 'To review',
      about: 'Reviews requested of you or your teams.',
      empty: 'Nobody is waiting for your review.',
    },
    promised: {
      name: 'You promised',
      short: 'Promised',
      about: 'What you said you would do, until you say that it is done.',
      empty: 'You have no open promises.',
    },
    waiting: {
      name: 'Waiting on others',
      short: 'Waiting',
      about: 'What you asked of others, and answers that you have not seen.',
      empty: 'You are not waiting on anybody.',
    },
    'not-sure': {
      name: 'Not sure',
      short: 'Not sure',
      about: 'Do these await you? Press y for yes and n for no.',
      empty: 'Nothing is in doubt.',
    },
    hidden: {
      name: 'Hidden',
      short: 'Hidden',
      about: 'You hid these, in this browser only. Nobody else can see that.',
      empty: 'You have hidden nothing.',
    },
  } satisfies Record<ListName, Record<'name' | 'short' | 'about' | 'empty', string>>,

  row: {
    new: 'New',
    noWords: 'An image or attachment',
    select: 'Select',
    count: (count: number, list: ListName): string =>
      plural(count, list === 'promised' ? 'promise' : list === 'hidden' ? 'item' : 'request'),
    whyRespond: 'Why respond:',
    whyNotSure: 'Why not sure:',
    promisedTo: (name: string): string => `to ${name}`,
    askedOf: (names: string[]): string => `asked ${names.join(', ') || 'everybody'}`,
    answered: (name: string): string => `${name} answered`,
    youAsked: 'you asked:',
    stale: 'Stale',
    staleAbout: 'The last scan could not read this pull request.',
    replies: { draft: 'Draft reply', failed: 'Check your reply' },
    bySecondOpinion: 'Decided by your model',
    hints: {
      'pushed-since': 'You pushed since',
      'unsent-reply': 'Your reply is still in an unsent review',
      'outdated-line': 'Outdated line',
    },
  },
  review: {
    draft: 'Draft',
    required: 'Required',
    askedAgain: 'Asked again',
    team: 'Team',
    files: (count: number): string => plural(count, 'file'),
    checks: { passing: 'Checks pass', failing: 'Checks fail', running: 'Checks running' },
  },

  commands: {
    reply: 'Reply',
    remind: 'Draft a reminder',
    confirm: 'Yes, it awaits me',
    deny: 'No',
    dismiss: 'Dismiss',
    bringBack: 'Bring back',
    explain: 'Why listed?',
  },
  failedReplies: {
    title: (count: number): string => `Something went wrong with ${count > 1 ? `${count} replies` : 'a reply'}.`,
    show: 'Show',
  },
  selection: {
    label: 'Selected items',
    count: (count: number): string => `${count} selected`,
    clear: 'Clear',
    clearAbout: 'Clear the selection (Escape)',
  },
  triage: {
    restored: 'Brought back',
    confirmed: 'Moved to Awaiting',
    dismissed: 'Dismissed',
    several: (status: string, count: number): string => (count > 1 ? `${status}: ${count} items` : status),
    undo: 'Undo',
    undone: (status: string): string => `Undone: ${status}`,
    failed: (cause: string): string => `That could not be saved: ${cause}`,
  },
  snooze: {
    heading: 'Snooze until',
    inHours: (hours: number): string => `In ${plural(hours, 'hour')}`,
    tomorrow: 'Tomorrow',
    other: 'Another time',
    confirm: 'Snooze',
    past: 'Choose a time in the future.',
  },

  filters: {
    label: 'Filters',
    search: 'Search, or paste a link',
    explainLink: 'Why is each comment there listed or not?',
    forge: { label: 'Provider', any: 'All providers' },
    repository: { label: 'Repository', any: 'All repositories' },
    person: { label: 'Person', any: 'Anybody' },
    whose: {
      label: 'Whose pull requests',
      any: 'All pull requests',
      mine: 'My pull requests',
      others: 'Others’ pull requests',
    },
  },
  keys: {
    heading: 'Keyboard shortcuts',
    close: 'Close',
    groups: { move: 'Move', answer: 'Answer', triage: 'Triage', select: 'Select' },
    move: 'Next and previous',
    fold: 'Expand or collapse a pull request',
    open: 'Open it on its provider',
    views: 'Views; 1 again filters the first',
    reply: 'Reply, or draft a reminder',
    confirm: 'Yes and no, under Not sure',
    wholePull: 'Done, for its whole pull request',
    select: 'Select it',
    extend: 'Select the next or previous too',
    selectPull: 'Select its whole pull request',
    undo: 'Undo',
    search: 'Search',
    popup: 'Open the popup from any page',
    noShortcut: 'Not set',
  },
};
