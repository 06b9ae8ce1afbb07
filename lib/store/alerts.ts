import type { Alerted } from '../model/alerts';
import { database } from './database';

export async function readAlerted(): Promise<Alerted[]> {
  return (await database()).getAll('alerts');
}

export async function saveAlerted(records: Alerted[]): Promise<void> {
  const { store, done } = (await database()).transaction('alerts', 'readwrite');
  await Promise.all([...records.map((record) => store.put(record)), done]);
}
