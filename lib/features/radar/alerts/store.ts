import { database } from '@/lib/core/database/database';
import type { WriteTransaction } from '@/lib/core/database/schema';
import { distinctBy } from '@/lib/core/utils/distinct';
import type { FeedbackRequest } from '@/lib/features/radar/engine/types';
import type { AlertRecord } from './types';

/** Reads the records of these items, and of every other item whose notification is still showing. */
export async function readAlertRecords(keys: string[]): Promise<AlertRecord[]> {
  const { store } = (await database()).transaction('alerts');
  const [shown, requested] = await Promise.all([
    store.index('shownIn').getAll(),
    Promise.all(keys.map((key) => store.get(key))),
  ]);
  return distinctBy([...shown, ...requested.flatMap((record) => record ?? [])], ({ key }) => key);
}

export async function saveAlertRecords(records: AlertRecord[]): Promise<void> {
  const { store, done } = (await database()).transaction('alerts', 'readwrite');
  await Promise.all([...records.map((record) => store.put(record)), done]);
}

/** Records that a request, as it is now, needs no alert. */
export async function recordWithoutAlert(
  tx: WriteTransaction<'alerts'>,
  { key, blocking }: FeedbackRequest,
): Promise<void> {
  const alerts = tx.objectStore('alerts');
  const stored = await alerts.get(key);
  await alerts.put({ key, shownIn: null, ...stored, blocking: blocking !== null || Boolean(stored?.blocking) });
}
