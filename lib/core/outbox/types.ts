import type { Instant } from '@/lib/core/types/conversation';
import type { ReviewStepPayload } from '@/lib/features/ai-review/types';
import type { EscalationPayload, NudgePayload } from '@/lib/features/backlog/nudge-types';
import type { DebtPayload } from '@/lib/features/debt/types';
import type { DigestPayload } from '@/lib/features/radar/digest/types';
import type { ReplyPayload } from '@/lib/features/radar/replies/types';
import type { ChannelName } from '@/lib/integrations/channels/types';
import type { SendOutcome } from './outcome';

/** An item as the ledger of reported items records it. */
export interface ReportedItem {
  key: string;
  /** When the comment was last edited, or else when it was sent. */
  sourceUpdatedAt: Instant;
  /** The hash of the comment's text. */
  contentHash: string;
  /** Like `contentHash`, but it stays the same after an edit that changes only the spacing between words. */
  wordingHash: string;
}

export type SendPayload =
  DigestPayload | NudgePayload | EscalationPayload | DebtPayload | ReviewStepPayload | ReplyPayload;

export interface Send<Payload extends SendPayload = SendPayload> {
  /** The id is derived from what is sent and when it was due, so that a repeated attempt has the same id. */
  id: string;
  channel: ChannelName | 'clipboard' | 'comment' | 'review';
  startedAt: Instant;
  /** The items that are marked as reported when the send is confirmed. */
  reports: ReportedItem[];
  /** The kind of send, and the details that its feature needs afterwards. */
  about: Payload;
}

export type OutboxRecord<Payload extends SendPayload = SendPayload> = Send<Payload> &
  (SendOutcome | { state: 'sending' });
