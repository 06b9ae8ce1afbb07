import type { Instant } from '../model/conversation';
import type { LedgerEntry } from '../model/records';
import type { Request } from '../model/verdict';
import { database } from './database';

/** The entries for these keys. The ledger is never pruned, so it is not read whole. */
export async function readLedger(keys: string[]): Promise<Map<string, LedgerEntry>> {
  const { store } = (await database()).transaction('ledger');
  const entries = await Promise.all(keys.map((key) => store.get(key)));
  return new Map(entries.flatMap((entry) => (entry ? [[entry.key, entry]] : [])));
}

/** Reads each key only once, so that a page goes on seeing as new what it has since marked as reported. */
export function ledgerAsFirstRead(): typeof readLedger {
  const asked = new Set<string>();
  let entries = new Map<string, LedgerEntry>();
  return async (keys) => {
    entries = new Map([...entries, ...(await readLedger(keys.filter((key) => !asked.has(key))))]);
    for (const key of keys) asked.add(key);
    return entries;
  };
}

/** Records that items were delivered to the user. */
export async function markReported(items: Request[], at: Instant): Promise<void> {
  const { store, done } = (await database()).transaction('ledger', 'readwrite');
  const writes = items.map(({ key, sourceUpdatedAt, contentHash, wordingHash }) =>
    store.put({ key, sourceUpdatedAt: toIso(sourceUpdatedAt), contentHash, wordingHash, reportedAt: toIso(at) }),
  );
  await Promise.all([...writes, done]);
}

export function toIso(instant: Instant): string {
  return `${new Date(instant).toISOString().slice(0, 19)}Z`;
}
