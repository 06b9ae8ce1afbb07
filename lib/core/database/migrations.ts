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
  (db) => {
    db.createObjectStore('drafts', { keyPath: 'key' });
    db.createObjectStore('replies', { keyPath: 'key' });
  },
];
