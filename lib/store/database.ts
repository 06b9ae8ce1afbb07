import { type IDBPDatabase, openDB } from 'idb';
import { MIGRATIONS } from './migrations';
import type { Database, Schema } from './schema';

export const DATABASE_NAME = 'pr-feedback-radar';

let connection: Promise<Database> | undefined;

/** This context's one connection. It steps aside when another context upgrades or deletes the database. */
export function database(): Promise<Database> {
  connection ??= openDB<Schema>(DATABASE_NAME, MIGRATIONS.length, {
    upgrade(db, version) {
      for (const migrate of MIGRATIONS.slice(version)) migrate(db as IDBPDatabase);
    },
    blocking(_current, _next, event) {
      (event.target as IDBDatabase).close();
      connection = undefined;
    },
    terminated() {
      connection = undefined;
    },
  }).catch((error: unknown) => {
    connection = undefined;
    if (!(error instanceof Error && error.name === 'VersionError')) throw error;
    throw new Error(
      'Your data was saved by a newer version of PR Feedback Radar. Nothing has been changed. Update the extension to open it.',
    );
  });
  return connection;
}
