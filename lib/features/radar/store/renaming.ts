import type { WriteTransaction } from '@/lib/core/database/schema';

const KEYED_BY_ITEM = ['ledger', 'triage', 'alerts', 'drafts', 'replies'] as const;

/** The stores that hold keys with a pull request's URL in them. */
export const KEYED_BY_URL = [...KEYED_BY_ITEM, 'outbox'] as const;

/**
 * Replaces the prefix `from` with `to` in item keys, except in keys that start with one of `except`. Keys contain the
 * pull request's URL, so without this a repository's rename would make every item new again and undo all triage.
 */
export async function moveKeys(
  tx: WriteTransaction<(typeof KEYED_BY_URL)[number]>,
  from: string,
  to: string,
  except: string[] = [],
): Promise<void> {
  const shouldMove = ({ key }: { key: string }): boolean =>
    key.startsWith(from) && !except.some((start) => key.startsWith(start));
  const withNewKey = <Keyed extends { key: string }>(record: Keyed): Keyed =>
    shouldMove(record) ? { ...record, key: to + record.key.slice(from.length) } : record;

  for (const name of KEYED_BY_ITEM) {
    const store = tx.objectStore(name);
    const records = (await store.getAll(IDBKeyRange.bound(from, `${from}\uFFFF`))).filter(shouldMove);
    await Promise.all(records.flatMap((record) => [store.delete(record.key), store.put(withNewKey(record))]));
  }
  // A digest that is confirmed after the rename must enter the ledger under the new keys.
  const outbox = tx.objectStore('outbox');
  const sends = (await outbox.getAll()).filter(({ reports }) => reports.some(shouldMove));
  await Promise.all(sends.map((send) => outbox.put({ ...send, reports: send.reports.map(withNewKey) })));
}
