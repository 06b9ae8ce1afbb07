// The radar's words. A "request" and an "item" are the same thing, a `FeedbackRequest`. A request is "reported" (or
// "delivered") once the user has seen it or a digest has carried it, and the "ledger" records that. The "window" is the
// last `settings.windowDays` days, and an "older" pull request is one that was opened before it. A request "counts" if
// it is included in the badge and in alerts.

import type { Settings } from '@/lib/core/settings/types';
import type { Account } from '@/lib/core/types/account';
import type { Instant, PullRef, PullStats } from '@/lib/core/types/conversation';
import type { ScanRecord } from '@/lib/integrations/forges/sync/types';
import type { Verdict } from './engine/types';
import type { Draft, Reply } from './replies/types';
import type { SecondOpinionProgress } from './second-opinion/types';
import type { TriageRecord } from './triage/types';

/** An item that has been delivered to the user. The times are ISO 8601, as in `state.json`. */
export interface LedgerEntry {
  /** The item's key: `FORGE|PULL REQUEST URL|KIND OF COMMENT|COMMENT ID`. */
  key: string;
  /** When the comment was last edited, or else written. */
  sourceUpdatedAt: string;
  contentHash: string;
  /**
   * Like `contentHash`, a hash of the comment's text, but one that ignores the spacing between words. Entries that came
   * from `state.json` lack it.
   */
  wordingHash?: string;
  reportedAt: string;
}

/** All that the report needs of one pull request, so that no page has to load a conversation. */
export interface JudgedPull extends PullRef {
  title: string;
  author: string | null;
  /** The ids of its author, or of the people assigned to it if a bot opened it. An old record lacks them. */
  ownerIds?: string[];
  draft: boolean;
  /** Kept only while the user's review is requested. */
  stats?: PullStats;
  /** The closed requests are left out: they are the majority, and an explanation judges the conversation again. */
  verdict: Verdict;
  /** Somebody asked something of the user here, whether or not it is still open. */
  hadRequest?: boolean;
  /** A fingerprint of the engine, the classifier and the settings behind the verdict. A mismatch means it is outdated. */
  judgedWith: string;
  /** When the pull request was last fetched from its forge, taken at the start of that fetch. */
  readAt: Instant;
  /** The time of the latest activity. Like `hadRequest`, it is absent from a version 1 record until the next verdict. */
  activeAt?: Instant;
  /** True if a scan found the pull request, and false if it was read only because its page was open. */
  tracked: boolean;
  /** The encoder has yet to read some of the comments. The verdict is shown, but nothing is sent or recorded for it. */
  provisional?: true;
  /** On a provisional record, the last verdict that was not provisional. */
  lastFinal?: FinalVerdict;
  /** Set while the second opinion is on for the repository. */
  secondOpinion?: SecondOpinionProgress;
}

export type FinalVerdict = Pick<JudgedPull, 'verdict' | 'judgedWith' | 'readAt'>;

/**
 * `counted`: the request has been on the badge. `due`: it has also qualified for the digest. It keeps that status after
 * its pull request has left the window.
 */
export type CountStatus = 'counted' | 'due';

/** Whether an awaiting request counts and qualifies for the digest, going by the latest read of its pull request. */
export interface RequestCounting {
  key: string;
  commentId: string;
  /** The request is included in the badge and in alerts. */
  counts: boolean;
  /** The digest has to carry the request, if the request counts. */
  due: boolean;
}

/**
 * A pull request on which something was asked of the user. The radar follows it until it closes, whatever its age and
 * whether or not a search finds it. Unlike a verdict, this is the user's data.
 */
export interface FollowedPull extends Omit<PullRef, 'revision' | 'head'> {
  hasOpenRequest: boolean;
  /** The requests that have counted, by the id of the comment that asks. */
  requests: Record<string, CountStatus>;
}

/** Everything that the report is built from, read from the database in one transaction. */
export interface Snapshot {
  settings: Settings;
  accounts: Account[];
  pulls: JudgedPull[];
  followed: FollowedPull[];
  scan: ScanRecord | null;
  scanning: boolean;
  /** The triage records of at least the stored pull requests. */
  triage: TriageRecord[];
  drafts: Draft[];
  replies: Reply[];
}
