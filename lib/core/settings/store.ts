import { database } from '@/lib/core/database/database';
import type { Settings } from './types';

export const DEFAULT_SETTINGS: Settings = {
  involved: [],
  repositories: null,
  pendingRepositories: [],
  doneWithout: [],
  windowDays: 7,
  countOlder: true,
  watchedSince: {},
  scanMinutes: 3,
  people: [],
  nicknames: [],
  teams: [],
  alerts: true,
  quietHours: null,
  channels: {},
  digest: null,
  debtOn: false,
  automaticDebt: [],
  debtButton: false,
  reviewOn: false,
  reviewButton: false,
  trackers: {},
  agents: {},
  backlog: {
    on: false,
    warnHours: 24,
    criticalHours: 48,
    intervalHours: 6,
    skipWeekends: false,
    workingHours: { from: '09:00', to: '17:00', weekdays: [1, 2, 3, 4, 5] },
    channel: 'manual',
    slackChannel: '',
    language: 'en',
    repositories: {},
    exemptLabels: [],
    exemptBots: true,
    lead: null,
    contacts: {},
  },
  model: null,
  secondOpinion: [],
  secondOpinionCap: { requests: 100, dollars: 0.1 },
  restored: null,
};

/** Only the settings that were changed are stored, so a setting that is added later needs no migration. */
export function withDefaults(stored: Partial<Settings> | undefined): Settings {
  return { ...DEFAULT_SETTINGS, ...stored, backlog: { ...DEFAULT_SETTINGS.backlog, ...stored?.backlog } };
}

export async function readSettings(): Promise<Settings> {
  return withDefaults(await (await database()).get('settings', 'settings'));
}

export async function changeSettings(change: (settings: Settings) => Partial<Settings>): Promise<void> {
  const { store, done } = (await database()).transaction('settings', 'readwrite');
  const stored = await store.get('settings');
  await Promise.all([store.put({ ...stored, ...change(withDefaults(stored)) }, 'settings'), done]);
}
