import type { Settings } from '../model/settings';
import { database } from './database';

export const DEFAULT_SETTINGS: Settings = {
  involved: [],
  repositories: null,
  pendingRepositories: [],
  doneWithout: [],
  windowDays: 7,
  scanMinutes: 3,
  people: [],
  nicknames: [],
  teams: [],
  alerts: true,
  quietHours: null,
  channels: {},
  digest: null,
};

/** Only what the user chose is stored, so a setting that is added later needs no migration. */
export function withDefaults(stored: Partial<Settings> | undefined): Settings {
  return { ...DEFAULT_SETTINGS, ...stored };
}

export async function readSettings(): Promise<Settings> {
  return withDefaults(await (await database()).get('settings', 'settings'));
}

export async function changeSettings(change: (settings: Settings) => Partial<Settings>): Promise<void> {
  const { store, done } = (await database()).transaction('settings', 'readwrite');
  const stored = await store.get('settings');
  await Promise.all([store.put({ ...stored, ...change(withDefaults(stored)) }, 'settings'), done]);
}
