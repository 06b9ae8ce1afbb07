import type { IDBPDatabase } from 'idb';

/** Untyped on purpose: a migration speaks of the stores as they were, not as they are. */
type Migration = (db: IDBPDatabase) => void;

/**
 * Entry N takes the database from version N to N + 1, and never changes once released. The user's data is converted.
 * When a cached record changes shape, clear `conversations`, `verdicts`, `backlog` and `scan`, to be fetched again.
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
];
