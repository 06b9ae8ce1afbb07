import type { SendFailure } from '@/lib/core/outbox/outcome';
import { plural } from '@/lib/core/text/grammar';
import { TITLE } from '@/lib/core/text/strings';
import { formatClock, formatDay } from '@/lib/core/text/times';
import type { Instant } from '@/lib/core/types/conversation';
import { destinationName, whyNotSent } from '@/lib/integrations/channels/strings';
import type { ChannelName } from '@/lib/integrations/channels/types';
import type { DigestSend } from './outbox';

const UTC_DATE = new Intl.DateTimeFormat('en-GB', { dateStyle: 'long', timeZone: 'UTC' });

const formatDayAndTime = (instant: Instant, now: Instant): string =>
  `${formatDay(instant, now)} at ${formatClock(instant)}`;

const describeCounts = ({ about }: DigestSend): string =>
  `${plural(about.pulls, 'pull request')}, ${about.highPriority} high priority`;

export const DIGEST = {
  title: (now: Instant) => `${TITLE}, ${UTC_DATE.format(now)} (UTC)`,
  why: (requests: number) => (requests > 1 ? `Why respond (${requests} requests):` : 'Why respond:'),
  noWords: 'No words',
  times: (count: number) => `${count} times`,
  lines: (lines: number[]) => `${lines.length > 1 ? 'lines' : 'line'} ${lines.join(', ')}`,
  open: (number: number) => `Open PR ${number}`,
  left: (count: number) => `Feedback on ${plural(count, 'pull request')} did not fit, and stays new.`,
  otherOlder: (count: number) => `Feedback on ${plural(count, 'older pull request')} also awaits you: see the radar.`,
  gap: (causes: string[], more: number) =>
    `The scan was incomplete, so more may await you. ${causes.join(' ')}${more > 0 ? ` And ${plural(more, 'more problem')}.` : ''}`,
  onlyGap: 'The radar could not read everything',
  stale: '(as of an earlier scan)',

  heading: 'Digest',
  preview: 'Preview',
  intro: (countsSeen: boolean) =>
    `What no digest has delivered yet${countsSeen ? ', and you have not seen in the popup or the inbox' : ''}. Copying or sending it marks it as reported.`,
  withoutWords: 'Your schedule leaves out the words of each request.',
  next: (dueAt: Instant, now: Instant, channel: ChannelName) =>
    dueAt > now
      ? `The next digest goes to ${destinationName(channel)} on ${formatDayAndTime(dueAt, now)}.`
      : `The digest of ${formatDayAndTime(dueAt, now)} is overdue, and is sent after the next scan.`,
  noChannel: (channel: ChannelName) => `No digest is sent, because ${destinationName(channel)} is not set up.`,
  unscheduled: 'No digest is scheduled.',
  settings: 'Channels and times',
  sendNow: (channel: ChannelName) => `Send to ${destinationName(channel)} now`,
  sending: 'Sending…',
  copy: { markdown: 'Copy as Markdown', rich: 'Copy as rich text' },
  copyAgain: { markdown: 'Copy again as Markdown', rich: 'Copy again as rich text' },
  mail: 'Open in the mail program',
  copyRefused: 'The browser blocked access to the clipboard.',
  copyRefusedFix: 'Nothing was marked as reported. Click in this page and try again.',
  delivered: (send: DigestSend, now: Instant) =>
    `${send.channel === 'clipboard' ? 'Copied' : `Sent ${send.channel === 'mailto' ? 'by e-mail' : `to ${destinationName(send.channel)}`}`} on ${formatDayAndTime(send.startedAt, now)}: ${describeCounts(send)}.`,
  refused: (send: DigestSend, now: Instant) => `The digest of ${formatDayAndTime(send.startedAt, now)} was not sent.`,
  unknown: (send: DigestSend, now: Instant) =>
    send.channel === 'mailto'
      ? 'Did you send the e-mail?'
      : `Did the digest of ${formatDayAndTime(send.startedAt, now)} arrive?`,
  unknownHolds: (send: DigestSend) => `It holds ${describeCounts(send)}. No other digest is sent until you answer.`,
  arrived: (send: DigestSend) => (send.channel === 'mailto' ? 'I sent it' : 'It arrived'),
  notArrived: (send: DigestSend) => (send.channel === 'mailto' ? 'I did not send it' : 'It did not arrive'),
  unscanned: 'A digest needs a recent scan.',
  reading: 'The radar is still reading the comments. The digest is ready when it has finished.',
  setUp: 'Connect an account and choose what to scan in the settings.',
  incomplete: 'The last scan was incomplete.',
  incompleteAdvice: 'A digest holds what could be read, and names what could not.',
  paused: (channel: ChannelName, until: Instant) =>
    `${destinationName(channel)} has asked for a pause until ${formatClock(until)}.`,
  scan: 'Scan now',
  scanning: 'Scanning…',
  stillAwaiting: (count: number) => `Feedback on ${plural(count, 'pull request')} still awaits you.`,
  seenIsReported: 'With no digest scheduled, seeing it in the popup or the inbox counts as a delivery.',
  copyForStandUp: 'Copy for stand-up',
  copiedForStandUp: 'Copied: all that awaits you, what you wait for and what you promised.',
  nothingToSend: 'A digest is sent only when something is new.',
};

export const DIGEST_ALERTS = {
  unsettled: {
    title: 'Did the last digest arrive?',
    message: 'The radar cannot tell, and sends no other until you say. Click to answer.',
  },
  refused: (send: DigestSend & SendFailure) => ({ title: 'The digest was not sent', message: whyNotSent(send) }),
  missed: (dueAt: Instant, send: DigestSend) => ({
    title: 'A missed digest has now been sent',
    message: `It was due on ${formatDayAndTime(dueAt, send.startedAt)}, and holds ${describeCounts(send)}.`,
  }),
};

export const SCHEDULE_SETTINGS = {
  title: 'Digest',
  enable: 'Send what is new at set times',
  advice:
    'While the browser is open. Items then stay new until a digest delivers them, even if you have seen them in the popup.',
  needsChannel: 'Set up Slack, Teams or Resend above first.',
  quote: 'Include the words of each request',
  quoteAdvice:
    'Everybody who can read the channel sees them, also from private repositories. Likely secrets are masked. Titles, repositories, handles, links and words that prove a block are always sent.',
  channel: 'Send to',
  times: 'At',
  time: (position: number) => `Time ${position}`,
  addTime: 'Add a time',
  removeTime: (time: string) => `Remove ${time}`,
  weekdays: 'On',
  preview: 'Preview, copy or send the digest',
};
