import type { PullComment, Review, Thread } from '@/lib/core/types/conversation';
import type { FetchError } from '@/lib/core/types/problem';
import type { PromiseDecision } from '@/lib/features/radar/engine/promises';
import type { SentDecision } from '@/lib/features/radar/engine/sent-decision';
import type { FeedbackRequest } from '@/lib/features/radar/engine/types';
import type { JudgedPull } from '@/lib/features/radar/types';

/** Why a comment is not a request to the viewer. `REASONS` in strings.ts has a sentence for each. */
export type Reason =
  | 'own'
  | 'generated'
  | 'automation'
  | 'automation-by-choice'
  | 'automation-by-name'
  | 'automation-by-template'
  | 'automation-by-name-and-template'
  | 'deleted'
  | 'no-words'
  | 'set-aside'
  | 'no-link'
  | 'for-another'
  | 'not-for-viewer'
  | 'in-passing'
  | 'optional'
  | 'summary'
  | 'listed-once'
  | 'stall'
  | 'automatic'
  | 'own-resolved'
  | `promise-${Exclude<PromiseDecision['outcome'], 'stall'>}`
  | `sent-${SentDecision['outcome']}`
  | 'no-request';

export interface OwnReason {
  reason: Reason;
  /** Set on a comment of the viewer's that both promises and asks. */
  secondReason?: Reason;
  quote?: string;
}

/** One comment, and what the engine made of it: a request, open or closed, or a reason why it is none. */
export type Explanation = {
  comment: PullComment;
  thread: Thread | null;
  outcome: Review['outcome'] | null;
  /** The sentence that the verdict rests on, in a comment that has several. */
  quote?: string;
  secondReason?: Reason;
} & ({ request: FeedbackRequest; reason?: undefined } | { request?: undefined; reason: Reason });

/**
 * The result of looking up the link that the "Why listed?" tab was given. `choose` means that there is no link yet, and
 * `reading` that the pull request is being fetched.
 */
export type Lookup =
  ({ state: 'explained' } & ExplainedPull) | { state: 'choose' | 'notALink' | 'reading' } | FetchError;

/** A pull request with an explanation for each comment. */
export interface ExplainedPull {
  pull: JudgedPull;
  explanations: Explanation[];
  /** The id of the comment that the link leads to. */
  linkedCommentId: string | undefined;
  /** The link was to a comment that the pull request does not have. */
  isCommentMissing: boolean;
  /** The encoder has yet to read some of the comments, so a verdict may still change. */
  isProvisional: boolean;
  /** Formats the conversation, anonymised, for a bug report. */
  testCase(): string;
}
