import type { DBSchema, IDBPDatabase, IDBPObjectStore, StoreNames } from 'idb';
import type { OutboxRecord } from '@/lib/core/outbox/types';
import type { Settings } from '@/lib/core/settings/types';
import type { Account } from '@/lib/core/types/account';
import type { Instant, Key, PullRequest } from '@/lib/core/types/conversation';
import type { Problem } from '@/lib/core/types/problem';
import type { DiffReview } from '@/lib/features/ai-review/types';
import type { BacklogCounts, BacklogPull, FoundContact, NudgeHistory, Sweep } from '@/lib/features/backlog/types';
import type { DebtRecord, StoredExplanation } from '@/lib/features/debt/types';
import type { AlertRecord, AlertsJobState } from '@/lib/features/radar/alerts/types';
import type { DigestJobState } from '@/lib/features/radar/digest/types';
import type { EncoderJobState, StoredEmbeddings } from '@/lib/features/radar/encoder/types';
import type { Draft, Reply } from '@/lib/features/radar/replies/types';
import type { SecondOpinionJobState, StoredAnswers } from '@/lib/features/radar/second-opinion/types';
import type { TriageRecord } from '@/lib/features/radar/triage/types';
import type { FollowedPull, JudgedPull, LedgerEntry } from '@/lib/features/radar/types';
import type { CacheEntry, ScanRecord } from '@/lib/integrations/forges/sync/types';
import type { SpendingState } from '@/lib/integrations/llm/types';

/** A pull request's host and id. */
export type CacheKey = [string, string];

/** What each recurring job remembers between runs, by its key in the `bookmarks` store. */
export interface JobStates {
  alerts: AlertsJobState;
  digest: DigestJobState;
  encoder: EncoderJobState;
  'second-opinion': SecondOpinionJobState;
  /** When each person was last nudged. */
  nudged: Record<Key, Instant>;
  /** The addresses that were looked up, by person. */
  contacts: Record<Key, FoundContact>;
  /** The backlog's last sweep of each site. */
  sweeps: Record<string, Sweep>;
  /** A hash of the settings of the backlog's last run, absent while the backlog is off and empty. */
  backlog: string;
  /**
   * `covered` sums up the repositories of the last automatic debt checks, so that a change to them is noticed.
   * `problems` says why any could not be listed.
   */
  debt: { covered: string; problems: Problem[] };
  'backlog-counts': BacklogCounts;
  /** The pull requests that the popup reads first, absent while there are few. */
  'first-screen': CacheKey[];
  spending: SpendingState;
  /** When old records were last deleted. */
  pruned: Instant;
}

export interface Schema extends DBSchema {
  // The user's data, which every later version must open.
  settings: { key: 'settings'; value: Partial<Settings> };
  accounts: { key: string; value: Account };
  /**
   * Secrets are kept apart from all that is shown or exported. The key is an account's id for its token, `model` for
   * the LLM's API key, or `channel|NAME`, `tracker|NAME` or `agent|NAME`.
   */
  secrets: { key: string; value: string };
  /** The requests that have been reported to the user. */
  ledger: { key: string; value: LedgerEntry };
  triage: { key: string; value: TriageRecord };
  drafts: { key: string; value: Draft };
  /** Replies that are on their way, have just arrived or have failed. They are apart from the drafts, which typing overwrites. */
  replies: { key: string; value: Reply };
  followed: { key: CacheKey; value: FollowedPull };
  alerts: { key: string; value: AlertRecord; indexes: { shownIn: string } };
  outbox: { key: string; value: OutboxRecord };
  nudges: { key: Key; value: NudgeHistory };
  debt: { key: Key; value: DebtRecord };
  /** Cached LLM explanations, so that none is paid for twice. */
  explanations: { key: string; value: StoredExplanation };
  /** The latest review of each pull request. */
  reviews: { key: Key; value: DiffReview };
  /** Job state: how far each recurring job has got. */
  bookmarks: { key: keyof JobStates; value: JobStates[keyof JobStates] };

  // The cache, which only the worker writes.
  /** Each open pull request with its comments and reviews, as last read from its forge. */
  conversations: { key: CacheKey; value: PullRequest };
  cacheEntries: { key: CacheKey; value: CacheEntry };
  embeddings: { key: CacheKey; value: StoredEmbeddings };
  /** The LLM's answers about doubtful comments, so that none is paid for twice. */
  secondOpinions: { key: CacheKey; value: StoredAnswers };
  /** What each pull request asks of the user. */
  verdicts: { key: CacheKey; value: JudgedPull };
  backlog: { key: CacheKey; value: BacklogPull };
  /** The record of the last scan. */
  scan: { key: 'scan'; value: ScanRecord };
}

/** The stores in which features keep what they derive from a conversation, under the conversation's key. */
export const DERIVED_STORES = ['verdicts', 'backlog'] as const;

export type Database = IDBPDatabase<Schema>;

/**
 * A read-write transaction that includes at least these stores, for a function that does one part of a larger change.
 */
export interface WriteTransaction<Stores extends StoreNames<Schema>> {
  objectStore<Name extends Stores>(
    name: Name,
  ): Pick<IDBPObjectStore<Schema, Name[], Name, 'readwrite'>, 'get' | 'getAll' | 'count' | 'put' | 'delete'>;
}
