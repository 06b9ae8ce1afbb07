// The popup's and the inbox's text. The triage actions' labels are in triage-actions.ts.

import { formatList, plural } from '@/lib/core/text/grammar';
import { formatAgo, formatWait } from '@/lib/core/text/times';
import type { Instant } from '@/lib/core/types/conversation';
import { FORGE_NAMES } from '@/lib/integrations/forges/descriptions';

export const RADAR = {
  settings: 'Settings',
  openInbox: 'Open the inbox',
  views: { label: 'View', awaiting: 'Awaiting', new: 'New' },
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
    scanning: 'Scanning…',
    unscanned: 'Waiting for a scan',
    unscannedAdvice: 'Requests appear here as they are found.',
    filtered: 'Nothing here matches',
    clearFilters: 'Show everything',
  },

  lists: {
    notSure: { name: 'Not sure', about: 'These may await you. Each says what is in doubt.' },
    older: { name: 'Older', about: 'On pull requests that were opened before your window. They are not on the badge.' },
    viaTeam: { name: 'Via a team', about: 'Asked of a team of yours. An answer from anybody closes it.' },
    reviewRequested: {
      name: 'Review requested',
      about: 'Your review is requested, and no comment asks anything of you.',
    },
    hidden: { name: 'Hidden', about: 'You hid these, in this browser only. Nobody else can see that.' },
  },

  pull: {
    draft: 'Draft',
    team: 'Team',
    stale: 'Stale',
    staleAbout: 'The last scan could not read this pull request.',
    by: (author: string): string => `by ${author}`,
    waiting: (since: Instant, now: Instant): string => `waiting ${formatWait(since, now)}`,
    more: (count: number): string => plural(count, 'more request'),
    explain: (number: number): string => `Explain #${number}`,
    explainAbout: 'Why each comment is listed or not',
  },
  item: {
    new: 'New',
    noWords: 'An image or attachment',
    whyRespond: 'Why respond:',
    whyNotSure: 'Why not sure:',
    bySecondOpinion: 'Decided by your model',
    hints: {
      'pushed-since': 'You pushed since',
      'unsent-reply': 'Your reply is still in an unsent review',
      'outdated-line': 'Outdated line',
    },
  },

  triage: {
    restored: 'Brought back',
    undo: 'Undo',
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
    search: 'Search',
    forge: { label: 'Provider', any: 'All providers' },
    repository: { label: 'Repository', any: 'All repositories' },
    person: { label: 'Asked by', any: 'Anybody' },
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
    move: 'Next and previous request',
    open: 'Open it on the pull request’s page',
    undo: 'Undo',
    search: 'Search',
    help: 'This list',
    popup: 'Open the popup from any page',
    noShortcut: 'Not set',
  },
};
