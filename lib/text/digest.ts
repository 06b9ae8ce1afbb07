import type { Instant } from '../model/conversation';
import type { ChannelField, ChannelName, Message, Send, SendFailure } from '../model/digest';
import { plural, TITLE } from './report';
import { formatClock, formatDay } from './times';

const UTC_DATE = new Intl.DateTimeFormat('en-GB', { dateStyle: 'long', timeZone: 'UTC' });

const when = (instant: Instant, now: Instant): string => `${formatDay(instant, now)} at ${formatClock(instant)}`;

const tally = ({ about }: Send): string =>
  `${plural(about.pulls, 'pull request')}, ${about.highPriority} high priority`;

interface ChannelWording {
  name: string;
  /** Its name in a sentence. */
  service: string;
  advice: string;
  /** `fix` is said of what was mistyped. */
  fields: Partial<Record<ChannelField, { label: string; example: string; fix: string }>>;
}

const TO_ADDRESS = { label: 'To', example: 'you@example.com', fix: 'Type one e-mail address, without a name.' };

export const CHANNELS: Record<ChannelName, ChannelWording> = {
  'slack-bot': {
    name: 'Slack bot',
    service: 'Slack',
    advice: 'Give a Slack app the scope chat:write, and invite it to the channel. Your member ID sends to you alone.',
    fields: {
      secret: {
        label: 'Bot token',
        example: 'xoxb-…',
        fix: 'Copy the whole Bot User OAuth Token, which starts with xoxb-.',
      },
      to: {
        label: 'Channel or member ID',
        example: '#reviews',
        fix: 'Type a channel’s name or ID, or a member ID, without spaces or @.',
      },
    },
  },
  'slack-webhook': {
    name: 'Slack webhook',
    service: 'Slack',
    advice: 'Add an incoming webhook to a Slack app. The webhook decides the channel.',
    fields: {
      secret: {
        label: 'Webhook address',
        example: 'https://hooks.slack.com/services/…',
        fix: 'Copy the whole address, which starts with https://hooks.slack.com/services/.',
      },
    },
  },
  teams: {
    name: 'Teams workflow',
    service: 'Teams',
    advice: 'In Teams, make a workflow that posts when a webhook request is received, and let “Anyone” trigger it.',
    fields: {
      secret: {
        label: 'Workflow address',
        example: 'https://….environment.api.powerplatform.com/…',
        fix: 'Copy the whole address from the workflow: it is on powerplatform.com and has a sig= part. Addresses on office.com and logic.azure.com no longer work.',
      },
    },
  },
  resend: {
    name: 'E-mail by Resend',
    service: 'Resend',
    advice: 'The sender’s domain must be verified in Resend. A key with sending access is enough.',
    fields: {
      secret: { label: 'API key', example: 're_…', fix: 'Copy the whole key, which starts with re_.' },
      from: { ...TO_ADDRESS, label: 'From', example: 'radar@example.com' },
      to: TO_ADDRESS,
    },
  },
  mailto: {
    name: 'Mail program',
    service: 'your mail program',
    advice: 'Needs no key. It opens a draft for you to send, so it cannot be scheduled.',
    fields: { to: TO_ADDRESS },
  },
};

const serviceOf = (channel: Send['channel']): string =>
  channel === 'clipboard' ? 'the clipboard' : CHANNELS[channel].service;

const FAILURES: Record<SendFailure['cause'], (service: string) => string> = {
  'no-secret': (service) =>
    `No token, key or address is saved for ${service}. Enter it under Channels in the settings.`,
  'no-permission': (service) =>
    `The browser does not let the radar reach ${service}. Save the channel again in the settings, and allow it.`,
  offline: () => 'The browser is offline. Check the connection.',
  'secret-rejected': (service) =>
    `${service} does not accept the saved token, key or address. Replace it under Channels in the settings.`,
  'no-destination': (service) =>
    `${service} cannot post there. Check that the destination exists, is not archived, and has the app as a member.`,
  'sender-rejected': (service) => `${service} will not send between these addresses. Verify the sender’s domain there.`,
  'rate-limited': (service) => `${service} is taking no more messages for now. Try again later.`,
  rejected: (service) => `${service} refused the message. Check the channel in the settings.`,
  'not-arrived': () => 'You said that it did not go, so its items are still new.',
  'no-answer': (service) => `${service} gave no clear answer. Look there to see whether it arrived.`,
  interrupted: (service) => `The radar was stopped while sending. Look in ${service} to see whether it arrived.`,
  'handed-over': () => 'A draft was handed to your mail program.',
};

export function whyNotSent({ channel, cause, code }: Pick<Send, 'channel'> & SendFailure): string {
  return `${FAILURES[cause](serviceOf(channel))}${code ? ` (${code})` : ''}`;
}

export const TEST_MESSAGE: Message = {
  title: `${TITLE}: a test`,
  lead: [{ text: 'This channel works. The test holds nothing from your pull requests.' }],
  sections: [],
  notes: [],
};

export const DIGEST = {
  title: (now: Instant) => `${TITLE}, ${UTC_DATE.format(now)} (UTC)`,
  why: 'Why respond:',
  open: (number: number) => `Open PR ${number}`,
  left: (count: number) => `Feedback on ${plural(count, 'pull request')} did not fit, and stays new.`,

  heading: 'Digest',
  preview: 'Preview',
  intro: 'What is new since the last delivery. Copying or sending it marks it as reported.',
  next: (dueAt: Instant, now: Instant, channel: ChannelName) =>
    dueAt > now
      ? `The next goes to ${serviceOf(channel)} on ${when(dueAt, now)}.`
      : `The digest of ${when(dueAt, now)} is owed, and goes after the next complete scan.`,
  unscheduled: 'No digest is scheduled.',
  settings: 'Channels and times',
  sendNow: (channel: ChannelName) => `Send to ${serviceOf(channel)} now`,
  sending: 'Sending…',
  copy: { markdown: 'Copy as Markdown', rich: 'Copy as rich text' },
  copyAgain: { markdown: 'Copy again as Markdown', rich: 'Copy again as rich text' },
  mail: 'Open in the mail program',
  copyRefused: 'The browser refused the clipboard.',
  copyRefusedFix: 'Nothing was marked as reported. Click in this page and try again.',
  delivered: (send: Send, now: Instant) =>
    `${send.channel === 'clipboard' ? 'Copied' : `Sent ${send.channel === 'mailto' ? 'by e-mail' : `to ${serviceOf(send.channel)}`}`} on ${when(send.startedAt, now)}: ${tally(send)}.`,
  refused: (send: Send, now: Instant) => `The digest of ${when(send.startedAt, now)} was not sent.`,
  unknown: (send: Send, now: Instant) =>
    send.channel === 'mailto' ? 'Did you send the e-mail?' : `Did the digest of ${when(send.startedAt, now)} arrive?`,
  unknownHolds: (send: Send) => `It holds ${tally(send)}. No other digest goes until you answer.`,
  arrived: (send: Send) => (send.channel === 'mailto' ? 'I sent it' : 'It arrived'),
  notArrived: (send: Send) => (send.channel === 'mailto' ? 'I did not send it' : 'It did not arrive'),
  incomplete: 'A digest needs a complete scan.',
  incompleteFix: {
    setUp: 'Connect an account and choose what to scan in the settings.',
    unscanned: 'There has been none lately.',
    failing: 'The last one could not read everything.',
  },
  scan: 'Scan now',
  scanning: 'Scanning…',
  stillAwaiting: (count: number) =>
    `Feedback on ${plural(count, 'pull request')} still awaits you, but is no longer new.`,
  seenIsReported: 'With no digest scheduled, seeing it in the popup or the inbox counts as a delivery.',
  copyAll: { markdown: 'Copy all as Markdown', rich: 'Copy all as rich text' },
  copiedAll: { markdown: 'Copied as Markdown.', rich: 'Copied as rich text.' },
  nothingToSend: 'A digest goes only when something is new.',
};

export const DIGEST_ALERTS = {
  incomplete: {
    title: 'The digest is held back',
    message: 'The scan could not read everything. The digest goes after the next complete scan.',
  },
  unsettled: {
    title: 'Did the last digest arrive?',
    message: 'The radar cannot tell, and sends no other until you say. Click to answer.',
  },
  refused: (send: Send & SendFailure) => ({ title: 'The digest was not sent', message: whyNotSent(send) }),
  missed: (dueAt: Instant, send: Send) => ({
    title: 'A missed digest has now been sent',
    message: `It was due on ${when(dueAt, send.startedAt)}, and holds ${tally(send)}.`,
  }),
};

export const CHANNEL_SETTINGS = {
  title: 'Channels',
  intro:
    'Where a digest can go. A token, key or webhook address stays in this browser, and goes to its own service alone.',
  setUp: 'Set up',
  change: 'Change',
  remove: 'Remove',
  test: 'Send a test',
  testing: 'Sending…',
  save: 'Save',
  cancel: 'Cancel',
  keep: 'Empty to keep the present one',
  ready: (to?: string) => (to ? `Sends to ${to}` : 'The address is saved.'),
  needsSecret: 'Needs its token, key or address again, which a backup does not hold.',
  mistyped: (label: string) => `“${label}” does not look right.`,
  denied: 'The browser did not give permission.',
  deniedFix: (name: ChannelName) => `Save again, and allow the radar to reach ${serviceOf(name)}.`,
  tested: (name: ChannelName) =>
    name === 'teams'
      ? 'Teams accepted the test. If it does not appear, see the workflow’s run history.'
      : name === 'mailto'
        ? 'A draft was handed to your mail program.'
        : `${serviceOf(name)} accepted the test.`,
  testFailed: { refused: 'The test was not sent.', unknown: 'The test may not have arrived.' },
};

export const SCHEDULE_SETTINGS = {
  title: 'Digest',
  enable: 'Send what is new at set times',
  advice:
    'While the browser is open. Items then stay new until a digest delivers them, even if you have seen them in the popup.',
  needsChannel: 'Set up Slack, Teams or Resend above first.',
  channel: 'Send to',
  times: 'At',
  time: (position: number) => `Time ${position}`,
  addTime: 'Add a time',
  removeTime: (time: string) => `Remove ${time}`,
  weekdays: 'On',
  /** Sunday is 0. */
  weekday: (day: number, weekday: 'short' | 'long') =>
    new Intl.DateTimeFormat('en-GB', { weekday, timeZone: 'UTC' }).format(Date.UTC(2023, 0, 1 + day)),
  preview: 'Preview, copy or send the digest',
};
