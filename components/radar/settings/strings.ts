import { plural } from '@/lib/core/text/grammar';

export const RADAR_SETTINGS = {
  teams: {
    known: (names: string) => `Requests to your teams are under the Team filter of Awaiting: ${names}.`,
    choose: 'Reviewer groups that you belong to, for the Team filter of Awaiting',
  },

  scanning: {
    title: 'Scanning',
    window: 'Pull requests opened',
    lastDays: (days: number) => `In the last ${days} days`,
    anyTime: 'At any time',
    windowHint: 'The report, New and the digest cover these.',
    countOlder: 'Count requests on older pull requests',
    countOlderHint: 'Recent and blocking ones, and any that were listed before, reach the badge and alerts.',
    interval: 'Scan every',
    minutes: (minutes: number) => plural(minutes, 'minute'),
    intervalHint: 'While the browser is open.',
  },

  names: {
    title: 'Your names',
    label: 'Other names that people call you',
    placeholder: 'Separated by commas',
    save: 'Save names',
    hint: (known: string[]) =>
      `“Name, can you confirm?” counts like a mention, unless somebody else there has that name. Already known: ${known.join(', ')}.`,
    notSaved: 'The names were not saved.',
  },

  people: {
    title: 'People and automation',
    intro:
      'Only people can ask something of you. Apps never count. If an ordinary account looks like a bot, what it asks goes under “Not sure” until you say which it is.',
    listLabel: 'Treated as automation',
    byName: 'is named like a bot',
    byTemplate: 'posts the same text again and again',
    byNameAndTemplate: 'is named like a bot and repeats a text, which is ignored',
    ignoredByChoice: 'is ignored, as you chose',
    markAsPerson: 'This is a person',
    markAsPersonLabel: (handle: string) => `${handle} is a person`,
    markAsAutomation: 'This is automation',
    markAsAutomationLabel: (handle: string) => `${handle} is automation`,
    ignore: 'Ignore an account as automation',
    confirmIgnore: 'Ignore',
    choose: 'Choose from those who have commented…',
    nobody: 'Nobody else has commented yet',
  },

  status: {
    label: 'Last scan',
    allow: 'Allow access',
    remove: 'Remove it',
    removed: (name: string) => `${name} could not be read, and you removed it.`,
    undo: 'Undo',
    openInbox: 'Open the inbox',
    seeSoFar: 'See what has been read so far',
    requests: (count: number) => plural(count, 'request'),
    blocking: 'Blocking',
    more: (count: number) => `and ${count} more`,
    pin: "To see its badge, pin the radar in the browser's extensions menu.",
    catchingUp: 'Still reading.',
    incomplete: 'The last scan was incomplete.',
    waiting: 'Waiting for a scan.',
    scanNow: 'Scan now',
  },
};
