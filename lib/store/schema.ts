import type { DBSchema, IDBPDatabase } from 'idb';
import type { Account } from '../model/account';
import type { Alerted } from '../model/alerts';
import type { PullRequest } from '../model/conversation';
import type { DigestBookmark, OutboxRecord } from '../model/digest';
import type { JudgedPull, LedgerEntry, ScanRecord } from '../model/records';
import type { Settings } from '../model/settings';
import type { Triage } from '../model/triage';

/** Host and id. */
export type PullKey = [string, string];

export interface Bookmarks {
  /** The coverage of the last scan that alerts looked at. */
  alerts: string;
  digest: DigestBookmark;
}

export interface Schema extends DBSchema {
  // The user's data, which every later version must open.
  settings: { key: 'settings'; value: Partial<Settings> };
  accounts: { key: string; value: Account };
  /** Tokens by account id, and channels' secrets by `channel|NAME`, apart from everything that is shown or exported. */
  secrets: { key: string; value: string };
  ledger: { key: string; value: LedgerEntry };
  triage: { key: string; value: Triage };
  alerts: { key: string; value: Alerted };
  outbox: { key: string; value: OutboxRecord };
  /** How far each recurring job has got. */
  bookmarks: { key: keyof Bookmarks; value: Bookmarks[keyof Bookmarks] };

  // The cache, which only the worker writes.
  conversations: { key: PullKey; value: PullRequest };
  verdicts: { key: PullKey; value: JudgedPull };
  scan: { key: 'scan'; value: ScanRecord };
}

export type Database = IDBPDatabase<Schema>;
