import type { IDBPObjectStore } from 'idb';
import type { Schema } from './schema';

/** The stores whose keys hold a pull request's URL. */
export const KEYED_BY_URL = ['ledger', 'triage', 'alerts'] as const;

type Keyed = (typeof KEYED_BY_URL)[number];
interface Transaction {
  objectStore(name: Keyed): Pick<IDBPObjectStore<Schema, Keyed[], Keyed, 'readwrite'>, 'getAll' | 'delete' | 'put'>;
}

/** Keys follow a rename; otherwise everything in the repository would be new again, and nothing hidden. */
export async function moveKeys(tx: Transaction, from: string, to: string): Promise<void> {
  const range = IDBKeyRange.bound(from, `${from}\uFFFF`);
  for (const name of KEYED_BY_URL) {
    const store = tx.objectStore(name);
    const records = await store.getAll(range);
    await store.delete(range);
    await Promise.all(records.map((record) => store.put({ ...record, key: to + record.key.slice(from.length) })));
  }
}
