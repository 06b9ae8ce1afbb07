import type { Instant } from '@/lib/core/types/conversation';
import type { FeedbackRequest, SentRequest } from '@/lib/features/radar/engine/types';
import type { JudgedPull } from '@/lib/features/radar/types';
import type { Mark, TriageRecord } from './types';

/** A request as the user's triage leaves it. */
export type TriagedRequest = FeedbackRequest & {
  /** The engine was not sure, and the user said that the comment awaits them. */
  isConfirmed?: true;
};

/** Records that a comment under "Not sure" does await the user. */
export function confirmationOf({ key }: FeedbackRequest, at: Instant): Mark {
  return { key: `${key}|confirmed`, kind: 'confirmed', at };
}

/** Records that the user has seen the latest answer to what they asked. */
export function seenMarkOf({ key, answer }: SentRequest, at: Instant): Mark {
  return { key: `${key}|${answer?.commentId}|seen`, kind: 'seen', at };
}

export interface Marks {
  /** The open requests of a pull request. One that the user has confirmed is in doubt no longer. */
  requestsOn(pull: JudgedPull): TriagedRequest[];
  isAnswerSeen(request: SentRequest): boolean;
}

export function marksIn(triage: TriageRecord[]): Marks {
  const keys = new Set(triage.map(({ key }) => key));
  return {
    requestsOn: ({ verdict }) =>
      verdict.requests
        .filter(({ closure }) => !closure)
        .map((request) =>
          request.doubt && keys.has(confirmationOf(request, 0).key)
            ? { ...request, doubt: undefined, isConfirmed: true }
            : request,
        ),
    isAnswerSeen: (request) => request.answer !== undefined && keys.has(seenMarkOf(request, 0).key),
  };
}
