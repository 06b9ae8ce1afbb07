import { database } from '@/lib/core/database/database';
import type { TriageChange } from './types';

export async function changeTriage(change: TriageChange): Promise<void> {
  const { store, done } = (await database()).transaction('triage', 'readwrite');
  await Promise.all([...change.map(([key, record]) => (record ? store.put(record) : store.delete(key))), done]);
}
