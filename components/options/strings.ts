import type { SettingsSection } from '@/lib/core/page-links';
import { formatList } from '@/lib/core/text/grammar';
import type { IdentityQuestion } from '@/lib/core/types/account';
import type { Actor } from '@/lib/core/types/conversation';
import { PROXY_OPTION } from '@/lib/integrations/forges/problem-strings';

function userName({ handle, name }: Actor): string {
  return name === handle ? name : name ? `${name} (@${handle})` : `@${handle}`;
}

const userNames = (users: Actor[]): string => formatList(users.map(userName));

const IDENTITIES = {
  areAllYours: (users: Actor[]) => `Are ${userNames(users)} ${users.length > 2 ? 'all' : 'both'} you?`,
  merging: (host: string) =>
    `The radar treats all accounts on ${host} as one person. What they ask of each other is never listed, and an answer from one counts for all.`,
  cancelOther: 'If one is somebody else’s, cancel, and connect it in another browser profile.',
  disconnectOther: 'If one is somebody else’s, disconnect it here, and connect it in another browser profile.',
  allMine: (count: number) => (count > 2 ? 'All are mine' : 'Both are mine'),
};

function identityQuestion({ kind, user, others }: IdentityQuestion, host: string) {
  const users = [...others, user];
  return kind === 'merge'
    ? {
        heading: IDENTITIES.areAllYours(users),
        consequences: [IDENTITIES.merging(host), IDENTITIES.cancelOther],
        confirm: IDENTITIES.allMine(users.length),
      }
    : {
        heading: `Switch from ${userNames(others)} to ${userName(user)}?`,
        consequences: [
          `This sign-in belongs to another user. What people ask of ${userNames(others)} on ${host} will no longer be listed.`,
          'If it is somebody else’s, cancel, and connect it in another browser profile.',
        ],
        confirm: 'Switch',
      };
}

const TOKEN_PROMISE = 'A token stays in this browser, and is sent only to the service that it belongs to.';

export const SECTIONS: Record<SettingsSection, { title: string; about: string }> = {
  accounts: { title: 'Accounts', about: `Where the radar reads, and what it scans there. ${TOKEN_PROMISE}` },
  scans: { title: 'Scans and alerts', about: 'How far back the radar looks, how often, and when it tells you.' },
  people: { title: 'People', about: 'What you are called, and whose comments count.' },
  channels: { title: 'Digest and channels', about: 'Have what is new sent to you, by chat or e-mail.' },
  model: {
    title: 'Language model',
    about: 'The inbox works without one, and nothing is sent to it until you ask.',
  },
  data: { title: 'Data and help', about: 'Move, back up or erase what the radar keeps in this browser.' },
};

export const FIRST_RUN = {
  label: 'Set-up',
  stepLabel: (number: number, name: string) => `Step ${number}: ${name}`,
  steps: {
    connect: {
      name: 'Connect',
      title: 'Connect your pull requests',
      about: `The radar lists what people have asked of you in them. It only reads, until you send a reply. ${TOKEN_PROMISE}`,
    },
    choose: {
      name: 'Choose',
      title: 'Choose what to scan',
      about: 'You can change this at any time in the settings.',
    },
    report: {
      name: 'See your report',
      title: 'Your report',
      about: 'From now on the radar scans by itself, while the browser is open.',
    },
  },
  allSettings: 'All settings',
  restore: 'Restore a backup',
};

export const SETTINGS = {
  title: 'Settings',
  inbox: 'Inbox',
  addAccount: 'Add an account',
  connectAccount: 'Connect an account',

  signIn: {
    organisation: 'Organisation',
    organisationPlaceholder: 'Leave empty for your own repositories',
    token: 'Token',
    access: 'Kind of token',
    readOnly: 'Read-only',
    readOnlyHint: (forge: string) => `See what awaits you, and go to ${forge} to reply.`,
    readAndReply: 'Read and reply',
    tokenLinks: { read: 'Create a read-only token', reply: 'Create a token that can reply' },
    linkNeedsAddress: 'A link appears once the field above is filled in.',
    keepToken: 'Leave empty to keep the current one',
    useBrowser: "Use my browser's sign-in",
    useBrowserHint: 'For companies that forbid tokens. The radar sends your cookies to this organisation instead.',
    behindProxy: PROXY_OPTION,
    behindProxyHint: (host: string) =>
      `The radar sends your cookies and client certificate to ${host}, beside the token. Sign in there in a tab first.`,
    notAnOrganisation: "That is not an organisation's name.",
    organisationFix: 'Type it as it appears in its URL, without spaces.',
    notAnAddress: (forge: string) => `That is not an HTTPS address of ${forge}.`,
    addressFix: (example: string) => `Type ${example}.`,
    checking: 'Checking…',
    connect: 'Connect',
  },

  identities: { ...IDENTITIES, question: identityQuestion },

  account: {
    userName,
    connectedAs: 'Connected as',
    rejectedAs: 'Not connected:',
    unreachableAs: 'Could not be read:',
    checkingAs: 'Checking',
    pausedAs: 'Paused, as',
    usesBrowser: "Uses this browser's sign-in.",
    token: (organisation: string | null) => (organisation ? `The token for ${organisation}` : 'The token'),
    expires: (token: string, day: string) => `${token} expires on ${day}.`,
    expired: (token: string, day: string) => `${token} expired on ${day}.`,
    noExpiry: (token: string) => `${token} has no expiry date.`,
    changeSignIn: 'Change sign-in',
    replaceToken: 'Replace token',
    resume: 'Resume',
    pause: 'Pause',
    disconnect: 'Disconnect',
    disconnectQuestion: (user: Actor, site: string, isLast: boolean) => ({
      heading: `Disconnect ${userName(user)} from ${site}?`,
      consequences: [
        isLast
          ? `Nothing on ${site} is scanned any more, and its requests leave the list.`
          : `What only this account can read on ${site} is no longer scanned.`,
        'Its token, if it has one, is deleted from this browser. Your settings and history stay.',
      ],
      confirm: 'Disconnect',
    }),
  },

  expiry: {
    label: 'Expiry date',
    hint: 'You are warned a week before it expires.',
    invalid: 'Not saved. Enter a full date, with a year from 2020 to 2099.',
  },

  organisations: {
    label: 'Organisations',
    checking: 'Checking what the token can read…',
    checkAgain: 'Check again',
    readable: (names: string[]) => `Can read the private repositories of ${formatList(names)}.`,
    publicOnly: (name: string) => `Repositories that belong to ${name} can be scanned only if they are public.`,
    skip: (name: string) => `Skip ${name}`,
    skipped: (name: string) => `Skipping the private repositories of ${name}.`,
    undo: 'Undo',
  },

  scope: {
    listed: 'These repositories',
    listedHint: 'Every open pull request in a list that you keep.',
    involved: 'Wherever I am involved',
    listAndSuggestions: 'Your list, and suggestions from recent activity',
    suggestions: 'Suggested from your recent activity',
    tickAll: 'Tick all',
    wholeProject: '(whole project)',
    looking: 'Looking…',
    add: 'Add repositories',
    addWithProjects: 'Add repositories or projects',
    placeholder: (example: string) => `${example}, or a web, pull request or clone URL. One on each line.`,
    save: 'Save and scan',
    saving: 'Saving…',
    lookingUp: 'Looking them up. A long list can take minutes because of the rate limit. Keep this page open.',
    unsaved: 'Not saved yet',
    nothingChosen: 'Nothing here is scanned until you choose.',
  },

  removeLlm: (model: string) => ({
    heading: `Remove ${model}?`,
    consequences: [
      'Second opinions, reviews and explanations in debt checks stop until you set up a model again.',
      'Its key, its prices and the monthly cap are deleted from this browser. This month’s spending stays on record.',
    ],
    confirm: 'Remove',
  }),
};
