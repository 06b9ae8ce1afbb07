import type { SendFailure } from '@/lib/core/outbox/outcome';
import { formatList, plural } from '@/lib/core/text/grammar';
import { formatAgo } from '@/lib/core/text/times';
import type { Actor, Forge, Instant } from '@/lib/core/types/conversation';
import type { BacklogRecord } from '@/lib/features/backlog/outbox';
import type { BacklogSettings, NudgeChannel, Severity, WhoseTurn } from '@/lib/features/backlog/types';
import { CHANNELS, retryTimeLine, whyNotPosted, whyNotSent } from '@/lib/integrations/channels/strings';
import type { ServiceName } from '@/lib/integrations/channels/types';
import { siteName } from '@/lib/integrations/forges/common/urls';

export const TURN_NAMES: Record<WhoseTurn['of'], string> = {
  reviewers: 'Waiting on reviewers',
  author: 'Waiting on the author',
  approved: 'Approved',
};

/** What follows the turn's name. */
export function turnDetail(turn: WhoseTurn): string {
  if (turn.of === 'approved') return '';
  if (turn.of === 'reviewers') return formatList(turn.reviewers.map(({ handle }) => handle)) || 'nobody is asked';
  if (turn.why === 'draft') return 'it is a draft';
  return turn.why === 'request' ? `${turn.asker} asked` : `${formatList(turn.by)} requested changes`;
}

/** The owners of a bot's pull request are named in place of its author. */
export function turnName({ of }: WhoseTurn, owners?: Actor[]): string {
  return of === 'author' && owners ? `Waiting on ${formatList(owners.map(({ handle }) => handle))}` : TURN_NAMES[of];
}

export function turnLine(turn: WhoseTurn, owners?: Actor[]): string {
  const name = turnName(turn, owners).replace(/^./, (initial) => initial.toLowerCase());
  return [name, turnDetail(turn)].filter(Boolean).join(': ');
}

export const NUDGE_CHANNELS: Record<NudgeChannel, string> = {
  manual: 'Manual',
  'slack-dm': 'Slack DM',
  'slack-channel': 'Slack channel',
  email: 'E-mail',
  teams: 'Teams',
  comment: 'Pull request comment',
};

export const BACKLOG = {
  heading: 'Review backlog',
  about:
    'Every open pull request of your repositories, with its age and whose turn it is. It can nudge reviewers, and tell a lead when one has waited too long.',
  automatic({ channel, lead }: Pick<BacklogSettings, 'channel' | 'lead'>): string | undefined {
    const sends = [
      ...(channel === 'manual' ? [] : [`automatic nudges (${NUDGE_CHANNELS[channel]})`]),
      ...(lead ? ['escalations to the lead'] : []),
    ];
    return sends.length ? `sends ${sends.join(' and ')}` : undefined;
  },
  off: {
    advice: 'Every open pull request of your saved repositories, with its age and whose turn it is.',
    nudges: (channel: NudgeChannel) =>
      channel === 'manual'
        ? 'Nobody is nudged until you ask for that.'
        : `Automatic nudges (${NUDGE_CHANNELS[channel]}) start again with it.`,
    settingsFirst: 'See its settings first',
    turnOn: 'Turn on the backlog',
  },
  whileOpen: 'Nudges are sent only while this browser is open.',
  channel: (channel: NudgeChannel) =>
    channel === 'manual'
      ? 'No automatic nudges.'
      : `Automatic nudges: ${NUDGE_CHANNELS[channel]}, only while this browser is open.`,
  updated: (at: Instant, now: Instant, isWhole: boolean) =>
    `${isWhole ? 'Updated' : 'Last tried'} ${formatAgo(at, now)}.`,
  updating: 'Updating…',
  settings: 'Backlog settings',
  paused: (site: string) => `${siteName(site)} is paused, so its pull requests may be out of date.`,
  withoutList: (site: string) => `${siteName(site)} has no saved repositories, so it is not in the backlog.`,
  notSetUp: (channel: NudgeChannel) => `${NUDGE_CHANNELS[channel]} is not set up.`,
  leadNotSetUp: (channel: ServiceName) => `The lead is not being told: ${CHANNELS[channel].name} is not set up.`,
  leadNotSetUpFix: 'Add it under Channels in the settings, and the lead gets one summary of what is pinned.',
  notSetUpFix: 'Add it under Channels in the settings.',
  empty: {
    clear: 'No open pull requests.',
    onlyExempt: 'Every open pull request is exempt.',
    reading: 'Reading the open pull requests…',
    unswept: 'The backlog has not been updated recently.',
    incomplete: 'Part of the backlog could not be read.',
    noList: 'The backlog needs saved repositories.',
    filtered: 'No pull request matches.',
    clearFilters: 'Clear the filters',
  },
  /** Describes the ages that a severity covers. `warn` and `critical` are the formatted thresholds. */
  since: (severity: Severity, warn: string, critical: string) =>
    ({ info: `under ${warn}, or a draft`, warning: `from ${warn}`, critical: `from ${critical}` })[severity],
  /** Gives, for example, "5h", "2d 4h" or "23d". */
  age(hours: number): string {
    const days = Math.floor(hours / 24);
    const showsHours = !days || (days < 7 && hours % 24 > 0);
    return [days && `${days}d`, showsHours && `${hours % 24}h`].filter(Boolean).join(' ');
  },
  exactAge: (hours: number, skipWeekends: boolean) =>
    `${plural(hours, 'hour')}${skipWeekends ? ', without weekends' : ''}`,
  chart: {
    caption: 'By age and turn',
    group: (from: number, to: number | undefined) => (!to ? `${from}d+` : from ? `${from}–${to}d` : `<${to}d`),
    /** The text of one bar for screen readers. */
    spoken: (from: number, to: number | undefined, counts: [WhoseTurn['of'], number][]) =>
      `${to ? `${from} to ${to}` : `${from} or more`} days: ${counts.map(([turn, count]) => `${count} ${TURN_NAMES[turn].toLowerCase()}`).join(', ')}`,
  },
  filters: {
    label: 'Filters',
    turn: { label: 'Turn', any: 'Anybody’s turn' },
    reviewer: { label: 'Reviewer', any: 'Any reviewer' },
    repository: { label: 'Repository', any: 'Any repository' },
  },
  groups: { escalated: 'Escalated', open: 'Open', exempt: 'Exempt' },
  row: {
    by: (author: string, owners?: Actor[]) =>
      `by ${author}${owners ? `, assigned to ${formatList(owners.map(({ handle }) => handle))}` : ''}`,
    draft: 'Draft',
    stale: 'Stale',
    staleAbout: 'This could not be read again, so nobody is nudged about it.',
    exempt: (by: 'repository' | 'bot' | 'label', label = '') =>
      ({ repository: 'Exempt repository', bot: 'By a bot', label: `Label: ${label}` })[by],
    forChanges: 'for changes',
    moreRequests: (count: number) => `and ${count} more`,
    approvedBy: (names: string[]) => `by ${formatList(names)}`,
    approvedSoFar: (names: string[]) => `Approved by ${formatList(names)}`,
    score: (score: number) => `Review score ${score}/100`,
    nudged: (count: number, at: Instant, now: Instant) => `Nudge #${count} sent ${formatAgo(at, now)}`,
    copied: (at: Instant, now: Instant) => `Text copied ${formatAgo(at, now)}`,
    escalated: (at: Instant, now: Instant) => `Escalated ${formatAgo(at, now)}`,
    notAutomatic: 'No automatic nudges in this repository',
    colleague: (handle: string | null) => `${handle ?? 'Somebody'} has left the nudge comment`,
    nudge: 'Nudge',
    nudgeAbout: (name: string) => `Nudge about ${name}`,
  },
  unmatched: {
    who: (names: string[], field: 'email' | 'slack') =>
      `${formatList(names)} ${names.length === 1 ? 'has' : 'have'} no ${field === 'email' ? 'e-mail address' : 'match in Slack'}.`,
    effect: (channel: NudgeChannel) =>
      channel === 'slack-channel' ? 'They are named, but not notified.' : 'They get no nudge.',
    failed: (failure: SendFailure) =>
      failure.code === 'missing_scope'
        ? 'The Slack bot may not look people up. Give it users:read and users:read.email. (missing_scope)'
        : failure.cause === 'no-answer'
          ? 'Slack did not say whose address it is.'
          : whyNotSent({ ...failure, channel: 'slack-bot' }),
    fix: 'Match reviewers',
  },
};

function describeSend({ about }: BacklogRecord): string {
  if (about.kind === 'escalation') return 'message to the lead';
  return about.channel === 'comment'
    ? 'nudge comment'
    : `nudge to ${formatList([...new Set(about.to.map(({ handle }) => handle))])}`;
}

export const FAILED_DELIVERY = {
  sending: (record: BacklogRecord) => `Sending the ${describeSend(record)}…`,
  refused: (record: BacklogRecord, now: Instant) =>
    `The ${describeSend(record)} was not sent (${formatAgo(record.startedAt, now)}).`,
  unknown: (record: BacklogRecord) => `Did the ${describeSend(record)} arrive?`,
  why(record: BacklogRecord & SendFailure, forge: Forge, now: Instant): string {
    const { channel, cause, code } = record;
    if (cause === 'not-arrived') return 'You said that it did not arrive.';
    if (code === 'messages_tab_disabled')
      return `The Slack app may not write to people. Turn on its Messages tab. (${code})`;
    return `${channel === 'comment' ? whyNotPosted(record, forge) : whyNotSent(record)}${retryTimeLine(record, now)}`;
  },
  arrived: 'It arrived',
  notArrived: 'It did not arrive',
  dismiss: 'Dismiss',
};

export const NUDGE_DIALOG = {
  heading: (name: string) => `Nudge about ${name}`,
  channel: 'Send by',
  preview: 'Preview',
  copyOption: 'Text to copy',
  reading: 'Reading the pull request again…',
  to: (destination: string) => `To ${destination}`,
  posts: 'It is posted in your name.',
  replaces: 'It is posted in your name, and your earlier nudge comment is then removed.',
  alreadyNudged: (names: string[]) =>
    `${formatList(names)} ${names.length === 1 ? 'has' : 'have'} had this nudge, and will not get it again.`,
  nobody: 'This would reach nobody.',
  changed: 'The pull request has changed.',
  changedFix: 'Nothing was sent. This is what would be sent now.',
  closed: 'It is no longer open.',
  closedFix: 'It has been merged or closed, so nobody was nudged.',
  paused: 'The account is paused.',
  pausedFix: 'Resume it in the settings, so that the pull request can be read again first.',
  unsettled: 'The last nudge may have arrived.',
  unsettledFix: 'Say on its row whether it did, so that it is not sent twice.',
  colleague: (handle: string | null) => `${handle ?? 'Somebody'} has left a nudge comment there.`,
  colleagueFix: 'A pull request gets only one. Choose another way to send it.',
  interrupted: 'The radar was stopped while sending.',
  interruptedFix: 'If the nudge may have been sent, its row asks whether it arrived.',
  copyRefused: 'The browser blocked access to the clipboard.',
  copyRefusedFix: 'Nothing was copied. Click in this page and try again.',
  send: 'Send the nudge',
  copy: 'Copy the text',
  sending: 'Sending…',
  cancel: 'Cancel',
  close: 'Close',
};
