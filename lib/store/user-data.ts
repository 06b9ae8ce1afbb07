import { deleteDB } from 'idb';
import type { LedgerEntry } from '../model/records';
import type { Settings } from '../model/settings';
import type { Triage } from '../model/triage';
import { DATABASE_NAME, database } from './database';
import { forgetUnsavedScan } from './scan';
import { withDefaults } from './settings';

const STORES = ['settings', 'ledger', 'triage'] as const;

/** All that can leave in a file. Accounts and secrets are in other stores. */
export async function readUserData(): Promise<{ settings: Settings; ledger: LedgerEntry[]; triage: Triage[] }> {
  const tx = (await database()).transaction(STORES);
  const [settings, ledger, triage] = await Promise.all([
    tx.objectStore('settings').get('settings'),
    tx.objectStore('ledger').getAll(),
    tx.objectStore('triage').getAll(),
  ]);
  return { settings: withDefaults(settings), ledger, triage };
}

interface Addition {
  /** May throw, and then nothing is written. */
  settings(current: Settings): Partial<Settings>;
  ledger: LedgerEntry[];
  triage: Triage[];
}

/** Adds all or nothing. Of two records with one key, the later stands. */
export async function mergeUserData({ settings, ledger, triage }: Addition): Promise<void> {
  const tx = (await database()).transaction(STORES, 'readwrite');
  const write = async (): Promise<void> => {
    const stored = await tx.objectStore('settings').get('settings');
    await tx.objectStore('settings').put({ ...stored, ...settings(withDefaults(stored)) }, 'settings');

    const reported = new Map((await tx.objectStore('ledger').getAll()).map((entry) => [entry.key, entry]));
    const decided = new Map((await tx.objectStore('triage').getAll()).map(({ key, at }) => [key, at]));
    await Promise.all([
      ...ledger.map((entry) => {
        const own = reported.get(entry.key);
        if (own && Date.parse(own.reportedAt) >= Date.parse(entry.reportedAt)) return undefined;
        // The wording's hash, which `state.json` lacks, still holds for the same content.
        return tx.objectStore('ledger').put({ ...(own?.contentHash === entry.contentHash && own), ...entry });
      }),
      ...triage
        .filter(({ key, at }) => at > (decided.get(key) ?? -1))
        .map((each) => tx.objectStore('triage').put(each)),
    ]);
  };
  await Promise.all([write(), tx.done]);
}

export async function deleteAllData(): Promise<void> {
  await Promise.all([deleteDB(DATABASE_NAME), forgetUnsavedScan()]);
}
