import { beforeEach, expect, it, vi } from 'vitest';
import { eraseEverything } from '@/entrypoints/options/backup';
import { recoverDrafts } from '@/lib/features/radar/replies/draft-journal';
import { saveDraft } from '@/lib/features/radar/replies/store';
import { start } from '@/tests/support/forges';
import { draftTexts } from './support';

const DRAFT = { key: 'github|https://github.com/sample/app/pull/1|review|1', text: 'Left behind', at: 2 };

/** Node has no `localStorage`. As in a browser, the entries are the object's own properties. */
class Storage {
  getItem(name) {
    return this[name] ?? null;
  }
  removeItem(name) {
    delete this[name];
  }
  clear() {
    for (const name of Object.keys(this)) delete this[name];
  }
}

beforeEach(async () => {
  await start();
  vi.stubGlobal('localStorage', Object.assign(new Storage(), { [`draft|${DRAFT.key}`]: JSON.stringify(DRAFT) }));
});

it.each([
  [1, 'Left behind'],
  [3, 'Stored'],
])('keeps the later of what a closed page left and a draft stored at %i', async (at, text) => {
  await saveDraft({ ...DRAFT, text: 'Stored', at });
  await recoverDrafts();
  expect([await draftTexts(), Object.keys(localStorage)]).toEqual([[text], []]);
});

it('recovers nothing after everything has been erased', async () => {
  await eraseEverything();
  expect([await recoverDrafts(), await draftTexts()]).toEqual([false, []]);
});
