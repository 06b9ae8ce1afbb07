import type { ModelSettings } from '../model/ai';
import { database } from './database';

/** In one transaction, so that a key is never paired with another server's address. */
export async function readModel(): Promise<{ settings: ModelSettings | null; key: string }> {
  const tx = (await database()).transaction(['settings', 'secrets']);
  const [stored, key = ''] = await Promise.all([
    tx.objectStore('settings').get('settings'),
    tx.objectStore('secrets').get('model'),
  ]);
  return { settings: stored?.model ?? null, key };
}

/** Without a key, the present one is kept, unless it belongs to another server. */
export async function saveModel(model: ModelSettings | null, key?: string): Promise<void> {
  const tx = (await database()).transaction(['settings', 'secrets'], 'readwrite');
  const stored = await tx.objectStore('settings').get('settings');
  const secrets = tx.objectStore('secrets');
  const keeps = key === undefined && model && stored?.model && serverOf(stored.model) === serverOf(model);
  await Promise.all([
    tx.objectStore('settings').put({ ...stored, model }, 'settings'),
    key ? secrets.put(key, 'model') : keeps || secrets.delete('model'),
    tx.done,
  ]);
}

const serverOf = ({ baseUrl }: ModelSettings): string => baseUrl && new URL(baseUrl).origin;

/** The month's spending stays, so that setting a model up again does not reset the cap. */
export function removeModel(): Promise<void> {
  return saveModel(null);
}
