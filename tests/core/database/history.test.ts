// Years of ledger entries, triage and alerts.
import fc from 'fast-check';
import { expect, it, vi } from 'vitest';
import { raiseAlerts } from '@/lib/features/radar/alerts/run';
import { pruneIfDue } from '@/lib/features/radar/scan/pruning';
import { createCachingLedgerReader, markReported, readLedger } from '@/lib/features/radar/store/ledger';
import { keyRangesOf } from '@/lib/features/radar/store/ranges';
import { changeTriage } from '@/lib/features/radar/triage/store';
import { updateAccount } from '@/lib/integrations/forges/accounts/store';
import { readUserData } from '@/tests/core/backup/user-data';
import { DAY, NOW, pass, radar, scanned, setUp, startGitHub } from '@/tests/support/forges';

function pullOf(name, number) {
  const url = `https://github.com/sample/${name}`;
  return { repository: { forge: 'github', url }, number, url: `${url}/pull/${number}` };
}
const keyOf = ({ url }) => `github|${url}|issue-comment|1`;
const doneAt = (key, at) => [key, { key, kind: 'done', at, contentHash: 'a', wordingHash: 'a' }];

it('the ranges cover the mute and every item of each pull request', () => {
  const pulls = fc.array(fc.tuple(fc.constantFrom('app', 'app-2', 'App'), fc.integer({ min: 1, max: 1200 })), {
    maxLength: 60,
  });
  const property = fc.property(pulls, (drawn) => {
    const all = drawn.map(([name, number]) => pullOf(name, number));
    const ranges = keyRangesOf(all);
    for (const key of all.flatMap((pull) => [keyOf(pull), `github|${pull.url}|`]))
      expect(ranges.some((range) => range.includes(key))).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

it('the ranges are few, and leave out nearly all of a long history', () => {
  const ranges = keyRangesOf([3, 7, 1004, 4960, 4975, 5000].map((number) => pullOf('app', number)));
  const history = Array.from({ length: 5000 }, (_, index) => keyOf(pullOf('app', index + 1)));
  expect(ranges).toHaveLength(4);
  expect(history.filter((key) => ranges.some((range) => range.includes(key))).length).toBeLessThan(60);
});

it('adds to the ledger as state.json has it, unseen by the page that is still open', async () => {
  const pulls = [1, 2, 3].map((number) => pullOf('app', number));
  const [seen, fresh] = pulls.map(keyOf);
  await markReported([{ key: seen, sourceUpdatedAt: 0 }], 0);
  const read = createCachingLedgerReader();
  await read([pulls[1]]);
  await markReported([{ key: fresh, sourceUpdatedAt: 0, contentHash: 'sha256:0', wordingHash: 'sha256:1' }], 1500);
  expect([...(await read(pulls)).keys()]).toEqual([seen]);
  expect((await readLedger([fresh])).get(fresh)).toMatchObject({
    sourceUpdatedAt: '1970-01-01T00:00:00Z',
    contentHash: 'sha256:0',
    reportedAt: '1970-01-01T00:00:01Z',
  });
});

it('a reading of the store, and the alerts, read none of the three whole', async () => {
  const { github } = await startGitHub();
  github.pull('sample/app', { author: 'you' }).comment('kim', 'Why?');
  await setUp(github);
  await changeTriage([doneAt(keyOf(pullOf('old', 1)), 0)]);
  await scanned();
  const getAll = vi.spyOn(IDBObjectStore.prototype, 'getAll');
  await raiseAlerts();
  expect((await radar()).snapshot.triage).toEqual([]);
  const whole = getAll.mock.contexts.filter((_store, index) => !getAll.mock.calls[index][0]).map(({ name }) => name);
  getAll.mockRestore();
  expect([...new Set(whole)].sort()).toEqual(['accounts', 'drafts', 'followed', 'replies', 'verdicts']);
});

it('prunes after two years what is on a closed pull request, and only when every account is read', async () => {
  const { github } = await startGitHub();
  const [open, closed] = [1, 2].map(() => github.pull('sample/app', { author: 'you' }));
  for (const pull of [open, closed]) pull.comment('kim', 'Why?');
  const { account } = await setUp(github);
  const items = (await scanned()).awaiting.flatMap((entry) => entry.items);
  await raiseAlerts();
  await markReported(items, NOW);
  await changeTriage(items.map(({ key }) => doneAt(key, NOW)));
  closed.merge();
  const countsAfter = async (days) => {
    pass(days * DAY);
    await scanned();
    await pruneIfDue();
    const { ledger, triage, alerts } = await readUserData();
    return [ledger, triage, alerts].map(({ length }) => length);
  };
  expect([await countsAfter(0), await countsAfter(700)]).toEqual([
    [2, 2, 2],
    [2, 2, 2],
  ]);
  await updateAccount(account, { paused: true });
  expect(await countsAfter(31)).toEqual([2, 2, 2]);
  await updateAccount(account, { paused: false });
  expect([await countsAfter(0), await countsAfter(731)]).toEqual([
    [1, 1, 2],
    [1, 1, 1],
  ]);
  expect((await readUserData()).ledger[0].key).toContain(open.url);
});
