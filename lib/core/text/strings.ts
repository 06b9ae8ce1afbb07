import { plural } from './grammar';

/** The interface text that several pages use. */
export const SHARED = {
  cannotOpen: 'The radar cannot open its data.',
  save: 'Save',
  cancel: 'Cancel',
  enterToSave: 'Not saved yet. Press Enter to save, or Escape to go back.',
  openSettings: 'Open settings',
  openSidePanel: 'Open in the side panel',
  moreProblems: (count: number) => `${count} more problems`,
  /** A weekday's name in the browser's locale. Day 0 is Sunday, as 1 January 2023 was. */
  weekday: (day: number, weekday: 'short' | 'long') =>
    new Intl.DateTimeFormat(undefined, { weekday, timeZone: 'UTC' }).format(Date.UTC(2023, 0, 1 + day)),
  showMore: (remaining: number) => `Show more (${remaining} left)`,
  scan: 'Scan',
  scanNow: 'Scan now',
  looking: 'Looking for pull requests…',
  progress: (read: number, of: number) => `Read ${read} of ${plural(of, 'pull request')}…`,
  waiting: (progress?: { read: number; of: number } | null) =>
    progress?.of
      ? `Read ${progress.read} of ${progress.of}. Pausing for the rate limit…`
      : 'Pausing for the rate limit…',
  expiring: (account: string, day: string) => `Your token for ${account} expires on ${day}.`,
  expiringFix: 'Create a new one and replace it. Your settings and history stay.',
  replaceIt: 'Replace it',
  expiringAlert: 'A token expires soon',
};

export const TITLE = 'PR Feedback Radar';

/** Why a pull request could not be fetched, for the cases of `FetchError` that carry no `Problem`. */
export const FETCH_ERRORS = {
  closed: 'The pull request is no longer open.',
  'no-account': 'No account can read this pull request. Connect or resume one for its host in the settings.',
};
