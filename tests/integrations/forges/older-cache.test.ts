// A conversation that was cached without its threads' ids and positions is read again once.
import { expect, it } from 'vitest';
import browser from 'webextension-polyfill';
import { database } from '@/lib/core/database/database';
import { raiseAlerts } from '@/lib/features/radar/alerts/run';
import { markReported } from '@/lib/features/radar/store/ledger';
import { changeTriage } from '@/lib/features/radar/triage/store';
import { readConversation } from '@/lib/integrations/forges/sync/conversation-store';
import { readThreadCode } from '@/lib/integrations/forges/thread-code';
import { DAY, MINUTE, NOW, pass, radar, scanned, setUp, start } from '@/tests/support/forges';
import { STAGES } from '@/tools/simulators/stages';

/** The marks that the readers gave before they included the cache's format, made from those of today. */
const OLD_MARKS = {
  github: (values) => String(values[0]),
  'azure-devops': (values) => JSON.stringify(values),
  gitlab: (values) => values.join(' '),
};

async function downgradeCache(forge) {
  const db = await database();
  for (const store of ['conversations', 'verdicts']) {
    for (const { stats: _stats, ...pull } of await db.getAll(store)) {
      pull.revision.mark = OLD_MARKS[forge](JSON.parse(pull.revision.mark).slice(1));
      pull.threads &&= pull.threads.map(({ path, resolved, comments }) => ({ path, resolved, comments }));
      if (pull.fingerprint) pull.fingerprint.hash = '0'.repeat(64);
      await db.put(store, pull);
    }
  }
}

it.each(Object.keys(STAGES))('on %s, is read again once, and nothing else changes', async (forge) => {
  const stage = STAGES[forge]();
  const { simulator } = stage;
  await start(simulator);
  // The last pull request is quiet, so only its format can make the next scan read it.
  for (const body of ['Why is this needed?', 'Could you add a test?', 'Nice, thanks!']) {
    const pull = stage.open('shop/app', { author: 'you', createdAt: NOW - 3 * DAY });
    pull.openThread('a.ts', { line: 1, after: 'sample();\n' }).reply('kim', body, NOW - 2 * DAY);
  }
  await setUp(simulator, { typed: 'shop/app' });
  const [done, reported] = (await scanned()).awaiting.map(({ items }) => items[0]);
  await raiseAlerts();
  const { key, contentHash, wordingHash } = done;
  await changeTriage([[key, { key, contentHash, wordingHash, kind: 'done', at: NOW }]]);
  await markReported([reported], NOW);
  await downgradeCache(forge);
  const db = await database();
  const userData = () => Promise.all(['triage', 'ledger'].map((store) => db.getAll(store)));
  const conversations = async () => Promise.all((await radar()).snapshot.pulls.map(readConversation));
  const before = await userData();
  expect(before.map(({ length }) => length)).toEqual([1, 1]);
  const [old] = await conversations();
  expect(await readThreadCode(old, old.threads[0])).toEqual({ value: { path: 'a.ts', lines: [] } });

  const scanLater = async () => {
    pass(MINUTE);
    const { health, awaiting, hidden, snapshot } = await scanned();
    await raiseAlerts();
    expect([awaiting.map(({ items }) => items[0].key), hidden.length]).toEqual([[reported.key], 1]);
    return [health.state === 'complete', snapshot.pulls.filter(({ readAt }) => readAt === Date.now()).length];
  };
  browser.notifications.create.mockClear();
  simulator.intercept = () => ({ status: 500, body: {} });
  expect(await scanLater()).toEqual([false, 0]);
  simulator.intercept = () => undefined;
  expect(await scanLater()).toEqual([true, 3]);
  expect((await conversations()).map(({ threads }) => threads)).toMatchObject(
    Array(3).fill([{ id: expect.any(String), line: 1 }]),
  );
  expect(await scanLater()).toEqual([true, 2]);
  expect(await userData()).toEqual(before);
  expect(browser.notifications.create).not.toHaveBeenCalled();
});
