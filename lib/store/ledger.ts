import type { Instant } from '../model/conversation';
import type { Reported } from '../model/outbox';
import type { LedgerEntry } from '../model/records';
import { database } from './database';

/** The entries for these keys. The ledger is never pruned, so it can be too large to read whole. */
export async function readLedger(keys: string[]): Promise<Map<string, LedgerEntry>> {
  const { store } = (await database()).transaction('ledger');
  const entries = await Promise.all(keys.map((key) => store.get(key)));
  return new Map(entries.flatMap((entry) => (entry ? [[entry.key, entry]] : [])));
}

/** Up to this size, one request for all of it is quicker than one for each key, and need not wait for the keys. */
const READ_WHOLE = 1000;

async function readIfSmall(): Promise<Map<string, LedgerEntry> | null> {
  const entries = await (await database()).getAll('ledger', null, READ_WHOLE);
  return entries.length < READ_WHOLE ? new Map(entries.map((entry) => [entry.key, entry])) : null;
}

/** Reads each key only once, so that a page goes on seeing as new what it has since marked as reported. */
export function ledgerAsFirstRead(): (keys: Promise<string[]>) => Promise<Map<string, LedgerEntry>> {
  const asked = new Set<string>();
  let entries = new Map<string, LedgerEntry>();
  let small: Map<string, LedgerEntry> | null | undefined;
  return async (coming) => {
    const [whole, keys] = await Promise.all([small === undefined ? readIfSmall() : small, coming]);
    small = whole;
    if (whole) return whole;
    entries = new Map([...entries, ...(await readLedger(keys.filter((key) => !asked.has(key))))]);
    for (const key of keys) asked.add(key);
    return entries;
  };
}

/** Records that items were delivered to the user. */
export async function markReported(items: Reported[], at: Instant): Promise<void> {
  const { store, done } = (await database()).transaction('ledger', 'readwrite');
  await Promise.all([...items.map((item) => store.put(toLedgerEntry(item, at))), done]);
}

export function toLedgerEntry({ key, sourceUpdatedAt, contentHash, wordingHash }: Reported, at: Instant): LedgerEntry {
  return { key, sourceUpdatedAt: toIso(sourceUpdatedAt), contentHash, wordingHash, reportedAt: toIso(at) };
}

function toIso(instant: Instant): string {
  return `${new Date(instant).toISOString().slice(0, 19)}Z`;
}
