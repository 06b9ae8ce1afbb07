// Test files share their modules, so what one test leaves in the browser or the database must not reach the next.
import 'fake-indexeddb/auto';
import { readFile } from 'node:fs/promises';
import { deleteDB } from 'idb';
import { afterAll, beforeEach, vi } from 'vitest';
import { DATABASE_NAME } from '@/lib/core/database/database';
import { loadNgram } from '@/lib/features/radar/encoder/weights';
import { resetBrowser } from './browser';

// The weights are kept once they have loaded, so the `fetch` that a test fakes never sees a request for them.
vi.stubGlobal('fetch', async (path) => new Response(await readFile(`.${path}`)));
await loadNgram();
vi.unstubAllGlobals();

beforeEach(async () => {
  resetBrowser();
  await deleteDB(DATABASE_NAME);
});

afterAll(() => void vi.unstubAllGlobals());
