import type { Instant } from './conversation';

/** The channels that send by themselves, each with a secret. */
export type ServiceName = 'slack-bot' | 'slack-webhook' | 'teams' | 'resend';
export type ChannelName = ServiceName | 'mailto';

/** What a channel needs besides its secret. A webhook needs nothing. */
export interface Destination {
  /** A Slack channel or member, or an e-mail address. */
  to?: string;
  from?: string;
}

export type ChannelSettings = Partial<Record<ChannelName, Destination>>;

export type ChannelField = 'secret' | keyof Destination;
export type ChannelDetails = Destination & { secret?: string };

/** Plain text, which each channel escapes in its own way. */
export interface Span {
  text: string;
  bold?: boolean;
  url?: string;
}
export type Line = Span[];

/** A message in no channel's markup. Items are numbered straight through the sections. */
export interface Message {
  title: string;
  lead: Line;
  sections: { heading: string; items: Line[][] }[];
  notes: string[];
}

export interface SendFailure {
  cause:
    | 'no-secret'
    | 'no-permission'
    | 'offline'
    | 'secret-rejected'
    | 'no-destination'
    | 'sender-rejected'
    | 'rate-limited'
    | 'rejected'
    | 'not-arrived'
    | 'no-answer'
    | 'interrupted'
    | 'handed-over';
  /** The service's own code or status. Never its prose, which could repeat a secret. */
  code?: string;
}

/** A refused message certainly did not go. An unknown one may have. */
export type Outcome = { state: 'confirmed' } | ({ state: 'refused' | 'unknown' } & SendFailure);

/** What the ledger keeps of an item. */
export interface Reported {
  key: string;
  sourceUpdatedAt: Instant;
  contentHash: string;
  wordingHash: string;
}

export interface Send {
  /** The same occasion always has the same id. */
  id: string;
  channel: ChannelName | 'clipboard';
  startedAt: Instant;
  /** The items that enter the ledger with its confirmation. */
  reports: Reported[];
  /** `left` counts the pull requests with items that did not fit. */
  about: { kind: 'digest'; pulls: number; highPriority: number; left: number };
}

export type OutboxRecord = Send & (Outcome | { state: 'sending' });

export interface DigestSchedule {
  channel: ServiceName;
  /** Local times of day, such as "09:00". */
  times: string[];
  /** Sunday is 0. */
  weekdays: number[];
}

export interface DigestBookmark {
  /** The next digest's time. It stays in the past for as long as that digest is owed. */
  dueAt: Instant;
  /** When the user was last told that it is late. */
  alertedAt: Instant | null;
}
