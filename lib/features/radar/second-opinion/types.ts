import type { Instant, PullRef, Repository } from '@/lib/core/types/conversation';
import type { LlmFailure, Prompt, Usage } from '@/lib/integrations/llm/types';

/** The user's permission to send a repository's doubtful comments to one LLM server. */
export interface SecondOpinionConsent {
  repository: Repository;
  /** The server's origin. The permission does not pass to an LLM that is later set up on another server. */
  server: string;
  since: Instant;
}

/** The most that second opinions may use in one calendar day. */
export interface DailyCap {
  requests: number;
  dollars: number;
}

/** What the LLM is asked about one comment. */
export interface Question {
  /** A hash of the prompt and of the LLM's name and address. */
  key: string;
  commentId: string;
  prompt: Prompt;
}

/** `asking` is stored before the request leaves, so that a worker that is stopped does not pay for it again. */
export type Answer =
  { state: 'answered'; awaits: boolean } | { state: 'failed'; failure: LlmFailure } | { state: 'asking' };

/** The answers about one pull request's comments. */
export interface StoredAnswers extends Pick<PullRef, 'repository' | 'id'> {
  /** By the question's key, oldest first. */
  answers: Record<string, Answer>;
}

/** How far the second opinion has got with a verdict. */
export interface SecondOpinionProgress {
  /** The name and address of the LLM whose answers the verdict uses. */
  llm: string;
  /** The ids of the doubtful comments that have no answer yet. */
  pending: string[];
  /** One entry for each doubtful comment that the LLM failed to decide. */
  failures: LlmFailure[];
}

/** What second opinions have used in one local day, such as "2026-03-02". An unsettled request counts at its maximum. */
export interface DailyUsage extends Usage {
  day: string;
  requests: number;
}

/** Nothing is asked until `until`, or until the LLM's settings or the daily cap change. */
export interface Pause {
  reason: LlmFailure | 'daily-cap';
  until: Instant;
  /** The LLM's settings and the daily cap at the time, serialised. */
  settings: string;
  /** How many pauses there have been since the LLM last answered. */
  count: number;
}

export interface SecondOpinionJobState {
  usage: DailyUsage;
  pause?: Pause;
}
