import type { SendFailure } from '@/lib/core/outbox/outcome';
import type { Actor, Instant, Key, PullRef } from '@/lib/core/types/conversation';
import type { Problem } from '@/lib/core/types/problem';
import type { ServiceName } from '@/lib/integrations/channels/types';

export type Severity = 'info' | 'warning' | 'critical';
/** How a nudge, which is a reminder about a pull request, is sent. With `manual`, the user copies its text. */
export type NudgeChannel = 'manual' | 'slack-dm' | 'slack-channel' | 'email' | 'teams' | 'comment';
export type Language = 'en' | 'tr' | 'de' | 'es' | 'it' | 'ja' | 'zh';
/** Whether a repository's pull requests are nudged automatically, only listed, or exempt from counts and escalation. */
export type RepositoryRule = 'automatic' | 'listed' | 'exempt';

/** Where a person can be reached. Either field may be empty. */
export interface Contact {
  email: string;
  /** A Slack member's id, or a channel's id for a team. */
  slack: string;
}

export interface BacklogSettings {
  on: boolean;
  warnHours: number;
  criticalHours: number;
  /** The least time between automatic nudges to the same reviewer. */
  intervalHours: number;
  skipWeekends: boolean;
  /** The hours go by the local clock. Sunday is 0. */
  workingHours: { from: string; to: string; weekdays: number[] };
  channel: NudgeChannel;
  /** Where the Slack bot posts nudges. If this is empty, nudges go by the webhook. */
  slackChannel: string;
  language: Language;
  /** The rule for each repository or project. One that has no entry is `listed`, and gets no automatic nudges. */
  repositories: Record<Key, RepositoryRule>;
  exemptLabels: string[];
  exemptBots: boolean;
  /** How the team lead is told of escalations. If `to` is empty, the channel's own destination is used. */
  lead: { channel: ServiceName; to: string } | null;
  /** The addresses that the user has typed, which take precedence over those that were looked up. */
  contacts: Record<Key, Contact & { handle: string }>;
}

export interface SettingsError {
  /** A setting, or one field of a contact, written as the field's name, a space and the person's key. */
  field: keyof BacklogSettings | `${keyof Contact} ${Key}`;
  problem: 'hours' | 'order' | 'no-time' | 'slack-destination' | 'slack-id' | 'address' | 'labels';
}

export type WhoseTurn =
  | { of: 'reviewers'; reviewers: Actor[] }
  | { of: 'author'; why: 'draft' }
  | { of: 'author'; why: 'changes-requested'; by: string[] }
  /** The oldest open request, and how many more there are. */
  | { of: 'author'; why: 'request'; asker: string; words: string; url: string; more: number }
  | { of: 'approved' };

/** A comment that a nudge left, whoever's extension sent it. */
export interface NudgeComment {
  id: string;
  author: Pick<Actor, 'id' | 'handle'> | null;
  /** The nudge number that the comment shows, or 0 if it shows none. */
  number: number;
  hasReplies?: boolean;
}

/** All that the backlog needs of one open pull request. The record is a cache. */
export interface BacklogPull extends PullRef {
  title: string;
  author: Actor | null;
  /** A bot opened the pull request, and no person is assigned. */
  byBot: boolean;
  /** The people assigned to a bot's pull request, who stand in for its author. */
  owners?: Actor[];
  draft: boolean;
  /** When the pull request was opened, or last left draft. */
  agesFrom: Instant;
  labels: string[];
  turn: WhoseTurn;
  /** The encoder has yet to confirm `turn`, so nothing is sent on the strength of it. */
  provisional?: true;
  /** The handles of the people whose approval counts. */
  approvers: string[];
  /** The oldest comment comes first. */
  nudgeComments: NudgeComment[];
  /** The score of the latest AI review on the pull request, from 0 to 100. */
  score: number | null;
  /** Identifies the engine, the encoder and the people settings that `turn` was computed with. A change recomputes it. */
  judgedWith: string;
  readAt: Instant;
  /** When a cheap check for resolved threads last found no change since `readAt`. */
  probedAt?: Instant;
  /** The version of the cached conversation that this record was made from. */
  version?: number;
  /** Why the last read failed. */
  problem?: Problem;
}

/** The last listing of every open pull request on one site. */
export interface Sweep {
  at: Instant;
  /** The result of `sweepCoverage`, which identifies the accounts and repositories that the sweep was for. */
  covered: string;
  /** The ids of the saved repositories that could be listed. */
  listed: string[];
  problems: Problem[];
}

/** What has been done about one pull request. The history outlives the cache, and the pull request's closing. */
export interface NudgeHistory {
  key: Key;
  /** How many nudges have been sent, which is also the number of the latest. */
  count: number;
  nudgedAt?: Instant;
  /** The people who have had the nudge whose number is `count`. */
  reached?: Key[];
  /** When the nudge's text was last copied, which does not count as a nudge. */
  copiedAt?: Instant;
  /** When a nudge was last posted as a comment. */
  commentedAt?: Instant;
  escalatedAt?: Instant;
  /** The recipients who have yet to be notified of the escalation. */
  owed?: ('user' | 'lead')[];
}

/** What the forge and Slack said of a person. */
export interface FoundContact extends Contact {
  /** The e-mail address that was looked up in Slack. `slack` is valid only for this address. */
  askedAbout: string;
  at: Instant;
  /** Why the lookup in Slack failed. */
  failure?: SendFailure;
}

/** The counts are stored for the popup, which does not load the backlog. */
export interface BacklogCounts extends Record<Severity, number> {
  complete: boolean;
}
