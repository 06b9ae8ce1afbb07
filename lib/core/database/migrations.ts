import type { IDBPDatabase, IDBPTransaction } from 'idb';

export type Upgrade = IDBPTransaction<unknown, string[], 'versionchange'>;

/** Migrations are untyped on purpose: each deals with the stores as they were then. */
type Migration = (db: IDBPDatabase, upgrade: Upgrade) => unknown;

/**
 * Entry N takes the database from version N to N + 1, and never changes once released. The user's data is converted.
 * When a cached record changes shape, clear the cache's stores (see `Schema`), to be fetched again.
 */
export const MIGRATIONS: Migration[] = [
  (db) => {
    db.createObjectStore('settings');
    db.createObjectStore('accounts', { keyPath: 'id' });
    db.createObjectStore('secrets');
    db.createObjectStore('ledger', { keyPath: 'key' });
    db.createObjectStore('conversations', { keyPath: ['repository.host', 'id'] });
    db.createObjectStore('verdicts', { keyPath: ['repository.host', 'id'] });
    db.createObjectStore('scan');
  },
  (db) => {
    db.createObjectStore('triage', { keyPath: 'key' });
    db.createObjectStore('alerts', { keyPath: 'key' });
    db.createObjectStore('outbox', { keyPath: 'id' });
    db.createObjectStore('bookmarks');
  },
  (db) => {
    db.createObjectStore('nudges', { keyPath: 'key' });
    db.createObjectStore('debt', { keyPath: 'key' });
    db.createObjectStore('explanations', { keyPath: 'key' });
    db.createObjectStore('backlog', { keyPath: ['repository.host', 'id'] });
  },
  (db) => {
    db.createObjectStore('reviews', { keyPath: 'key' });
  },
  // Version 4 showed these buttons unless they were turned off, so an existing profile keeps them.
  async (_db, upgrade) => {
    const settings = upgrade.objectStore('settings');
    const stored: object | undefined = await settings.get('settings');
    if (stored) await settings.put({ debtButton: true, reviewButton: true, ...stored }, 'settings');
  },
  // The next scans fill the two new stores. The alerts' job state (in `bookmarks`) gains `at`, the time up to which
  // requests have been considered for an alert.
  async (db, upgrade) => {
    db.createObjectStore('followed', { keyPath: ['repository.host', 'id'] });
    db.createObjectStore('cacheEntries', { keyPath: ['repository.host', 'id'] });
    upgrade.objectStore('alerts').createIndex('shownIn', 'shownIn');
    const jobStates = upgrade.objectStore('bookmarks');
    const scan: { startedAt: number } | undefined = await upgrade.objectStore('scan').get('scan');
    await (scan ? jobStates.put({ covered: null, at: scan.startedAt }, 'alerts') : jobStates.delete('alerts'));
  },
  (db) => {
    db.createObjectStore('embeddings', { keyPath: ['repository.host', 'id'] });
    db.createObjectStore('secondOpinions', { keyPath: ['repository.host', 'id'] });
  },
  (db, upgrade) => {
    db.createObjectStore('drafts', { keyPath: 'key' });
    db.createObjectStore('replies', { keyPath: 'key' });
    return keepToolsInUse(upgrade);
  },
];

/** The settings of version 7 that show a use of debt checks or reviews. */
interface ToolSettings {
  automaticDebt?: unknown[];
  debtButton?: boolean;
  reviewButton?: boolean;
  trackers?: object;
  agents?: object;
  restored?: { agents: object; sending: { debtChecks?: unknown } } | null;
}

/** Until version 8, debt checks and reviews had no switch. Each is turned on for a profile that has used it. */
async function keepToolsInUse(upgrade: Upgrade): Promise<void> {
  const count = (store: string): Promise<number> => upgrade.objectStore(store).count();
  const [debtRecords, explanations, reviews, sends] = await Promise.all([
    count('debt'),
    count('explanations'),
    count('reviews'),
    upgrade.objectStore('outbox').getAll() as Promise<{ about?: { kind: string } }[]>,
  ]);
  // Migrations are not awaited in turn, so the settings are read last, once the migration to version 5 has written them.
  const settings = upgrade.objectStore('settings');
  const stored: ToolSettings = (await settings.get('settings')) ?? {};
  const { automaticDebt, debtButton, reviewButton, trackers, agents, restored } = stored;
  const debtOn = [
    debtButton,
    automaticDebt?.length,
    restored?.sending.debtChecks,
    debtRecords,
    explanations,
    sends.some(({ about }) => about?.kind === 'debt'),
  ].some(Boolean);
  const connections = Object.values({ ...trackers, ...agents, ...restored?.agents });
  const reviewOn = [reviewButton, reviews, ...connections].some(Boolean);
  if (debtOn || reviewOn) await settings.put({ ...stored, debtOn, reviewOn }, 'settings');
}
