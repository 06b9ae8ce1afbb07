import type { DBSchema, IDBPDatabase } from 'idb';
import type { Account } from '../model/account';
import type { PullRequest } from '../model/conversation';
import type { JudgedPull, LedgerEntry, ScanRecord } from '../model/records';
import type { Settings } from '../model/settings';

/** Host and id. */
export type PullKey = [string, string];

export interface Schema extends DBSchema {
  // The user's data, which every later version must open.
  settings: { key: 'settings'; value: Partial<Settings> };
  accounts: { key: string; value: Account };
  /** Tokens by account id, apart from everything that is shown or exported. */
  secrets: { key: string; value: string };
  ledger: { key: string; value: LedgerEntry };

  // The cache, which only the worker writes.
  conversations: { key: PullKey; value: PullRequest };
  verdicts: { key: PullKey; value: JudgedPull };
  scan: { key: 'scan'; value: ScanRecord };
}

export type Database = IDBPDatabase<Schema>;
