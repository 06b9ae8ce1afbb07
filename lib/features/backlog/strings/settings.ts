import { plural } from '@/lib/core/text/grammar';
import type { NudgeChannel, RepositoryRule, SettingsError } from '@/lib/features/backlog/types';

const WEEK_HOURS = 7 * 24;

export const BACKLOG_SETTINGS = {
  heading: 'Backlog settings',
  /** The panel on the options page that links to the backlog's settings. */
  pointer: {
    title: 'Review backlog',
    advice: 'Ageing pull requests, nudges to their reviewers, and one escalation.',
    link: 'Backlog settings',
  },
  thresholds: {
    title: 'Thresholds',
    warnHours: 'Warning after',
    criticalHours: 'Critical after',
    intervalHours: 'Between nudges to the same reviewer',
    chip: (hours: number) =>
      hours < 24 ? `${hours}h` : hours < WEEK_HOURS ? `${hours / 24}d` : `${hours / WEEK_HOURS}w`,
    custom: 'Custom',
    hours: 'hours',
    inHours: (label: string) => `${label}, in hours`,
    skipWeekends: 'Skip weekends',
    skipWeekendsAdvice: 'Saturdays and Sundays add nothing to a pull request’s age.',
  },
  nudges: {
    title: 'Nudges',
    channel: 'Channel',
    advice: {
      manual: 'Only when you press Nudge.',
      'slack-dm': 'One message to each reviewer.',
      'slack-channel': 'One message for each reviewer, which mentions them.',
      email: 'One e-mail to each reviewer.',
      teams: 'One card for each reviewer, which names them.',
      comment: 'One comment, kept current. The token must be able to write.',
    } satisfies Record<NudgeChannel, string>,
    needs: {
      'slack-dm': 'Needs the Slack bot.',
      'slack-channel': 'Needs the Slack bot or webhook.',
      email: 'Needs e-mail by Resend.',
      teams: 'Needs a Teams workflow.',
    } as Partial<Record<NudgeChannel, string>>,
    setUpChannels: 'Set up channels',
    slackChannel: 'Slack channel for nudges',
    slackChannelAdvice: 'The bot posts there. Leave empty to use the webhook.',
    language: 'Language of the comment',
    workingHours: 'Working hours',
    workingHoursAdvice: 'Automatic nudges wait for these, by this computer’s clock.',
    from: 'From',
    to: 'Until',
  },
  lead: {
    title: 'Escalation',
    advice:
      'A pull request that becomes critical is pinned on top, with one desktop alert. Drafts never are. A lead whom you add later gets one summary of what is pinned.',
    channel: 'Also tell the lead by',
    none: 'No message',
    notSetUp: (name: string) => `${name} (not set up)`,
    needs: 'Telling the lead needs Slack, Teams or e-mail.',
    setUp: 'Set up a channel',
    to: 'Lead’s address or channel',
    toAdvice: (own = 'the channel’s own') => `Leave empty for ${own}.`,
  },
  repositories: {
    title: 'Repositories and exemptions',
    advice:
      'Exempt pull requests are collapsed, and never counted, nudged or escalated automatically. A repository that you save later is only listed, until you choose otherwise here.',
    rules: { automatic: 'Nudge automatically', listed: 'List only', exempt: 'Exempt' } satisfies Record<
      RepositoryRule,
      string
    >,
    labels: 'Exempt labels',
    labelsExample: 'on hold, do not merge',
    labelsAdvice: 'Separate them with commas. Letter case is ignored.',
    bots: 'Exempt pull requests by bots, unless a person is assigned',
  },
  contacts: {
    title: 'Reviewers',
    advice:
      'Once e-mail or Slack is saved as the channel, reviewers are looked up by the address in their profile. Type in what is missing or wrong. For a team, give a list’s address or a channel’s ID.',
    none: 'Nobody is being waited on for a review.',
    reviewer: 'Reviewer',
    email: 'E-mail address',
    slack: 'Slack ID',
    of: (field: string, handle: string) => `${field} of ${handle}`,
    unmatched: 'Unmatched',
  },
  faults: {
    hours: 'Enter a whole number of hours, from 1 to 8,760.',
    order: 'Critical must come later than the warning.',
    'no-time': 'Enter two different times, and at least one day.',
    'slack-destination': 'Type a channel’s name or ID, or a member ID, without spaces or @.',
    'slack-id': 'Use “Copy member ID” in their Slack profile. It looks like U0123ABC.',
    address: 'Type one e-mail address, without a name.',
    labels: 'There can be 100 labels, of 255 characters each.',
  } satisfies Record<SettingsError['problem'], string>,
  notSaved: 'Nothing was saved. Fix the highlighted fields.',
  consequence: (count: number) =>
    count
      ? `Reviewers of ${plural(count, 'pull request')} are due a nudge, in working hours.`
      : 'No nudge is due at present.',
  save: (isOn: boolean) => (isOn ? 'Save' : 'Save and turn on'),
  cancel: 'Cancel',
  turnOff: 'Turn off the backlog',
};
