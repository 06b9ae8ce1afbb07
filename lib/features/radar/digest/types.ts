import type { Instant } from '@/lib/core/types/conversation';
import type { ServiceName } from '@/lib/integrations/channels/types';

export interface DigestSchedule {
  channel: ServiceName;
  /** Local times of day, such as "09:00". */
  times: string[];
  /** Sunday is 0. */
  weekdays: number[];
  /** Absent on a schedule that was made when digests held no comments, whose owner has not agreed to send them. */
  quotesComments?: boolean;
}

export interface DigestJobState {
  /** When the next digest is due. The time stays in the past for as long as that digest is overdue. */
  dueAt: Instant;
  /** When the user was last alerted about the overdue digest. */
  alertedAt: Instant | null;
  /** The finish time of the incomplete scan that last delayed a digest. */
  delayedBy?: Instant;
}

/** The figures that a digest's outbox record keeps. `pulls` and `highPriority` count pull requests in the message. */
export interface DigestPayload {
  kind: 'digest';
  pulls: number;
  highPriority: number;
  /** The number of pull requests with items that did not fit in the message. */
  left: number;
  /** The site and cause of each scan problem that the digest named. */
  gaps?: string[];
}
