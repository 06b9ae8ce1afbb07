import { dumpDatabase } from '@/tests/support/stored';
import { BUILD_FOLDER } from '@/tools/driver/launch';
import { switchTool } from '@/tools/driver/tools';
import { stopWorker } from '@/tools/driver/worker';
import { connectTo, stageOn } from './support/backlog';
import { expect } from './support/radar';
import { test } from './support/services';
import { WIDE } from './support/wide';

test.use({ mayWrite: true, ownBrowser: true });

test('an automatic debt check has an offscreen document, which closes with the check or the worker', async ({
  forges,
  channels,
  radar,
}) => {
  const stage = stageOn('github', { forges, channels });
  stage.commit('sample/app', { 'src/a.ts': 'export const a = 1;' });
  const pull = stage.open('sample/app', { author: 'robin', createdAt: Date.now() - 3_600_000 });
  pull.pushFiles({ 'src/b.ts': 'export const b = 1;' });
  await connectTo(radar, stage);
  await switchTool(radar.settings, 'Debt');
  const page = await radar.openDashboard(`#${new URLSearchParams({ debt: pull.url })}`);
  const records = async () => (await page.evaluate(dumpDatabase, 'pr-feedback-radar')).stores.debt.records;
  const documents = () => page.evaluate(() => chrome.runtime.getContexts({ contextTypes: ['OFFSCREEN_DOCUMENT'] }));
  await page.getByLabel('Check every later push').check();
  await expect.poll(records).toHaveLength(1);
  await page.evaluate(() => navigator.locks.request('debt', () => {}));

  pull.pushFiles({ 'src/b.ts': 'try { a(); } catch {}' });
  const held = new Promise((requested) => {
    stage.simulator.intercept = async () => {
      if (!(await documents()).length) return undefined;
      requested();
      return new Promise(() => {});
    };
  });
  radar.scan().catch(() => {});
  await held;
  await stopWorker(page);
  await expect.poll(documents).toEqual([]);
  expect(pull.comments()).toEqual([]);

  stage.simulator.intercept = () => undefined;
  pull.pushFiles({ 'src/c.ts': 'try { a(); } catch {}' });
  await radar.scan();
  await expect.poll(() => pull.comments()).toMatchObject([{ body: expect.stringContaining('2 violations found') }]);
  await expect.poll(documents).toEqual([]);
  const { log } = await page.evaluate(() => chrome.storage.local.get('log'));
  expect(log.filter(({ event }) => event.kind === 'error')).toEqual([]);
  expect(log.filter(({ source, event }) => source === 'worker' && event.status === 201)).toHaveLength(1);
});

test.describe('with the encoder', () => {
  test.use({ folder: BUILD_FOLDER });

  test(
    'a debt check that waits for its forge neither holds up the encoder nor ends with it',
    WIDE,
    async ({ forges, channels, radar }) => {
      const stage = stageOn('github', { forges, channels });
      stage.commit('sample/app', { 'src/a.ts': 'export const a = 1;' });
      const pull = stage.open('sample/app', { author: 'robin', createdAt: Date.now() - 3_600_000 });
      pull.pushFiles({ 'src/b.ts': 'export const b = 1;' });
      await connectTo(radar, stage);
      await switchTool(radar.settings, 'Debt');
      const page = await radar.openDashboard(`#${new URLSearchParams({ debt: pull.url })}`);
      const documents = () => page.evaluate(() => chrome.runtime.getContexts({ contextTypes: ['OFFSCREEN_DOCUMENT'] }));
      await page.getByLabel('Check every later push').check();
      await expect
        .poll(async () => (await page.evaluate(dumpDatabase, 'pr-feedback-radar')).stores.debt.records)
        .toHaveLength(1);
      await page.evaluate(() => navigator.locks.request('debt', () => {}));

      pull.pushFiles({ 'src/b.ts': 'try { a(); } catch {}' });
      let release = null;
      const held = new Promise((requested) => {
        stage.simulator.intercept = async () => {
          if (release || !(await documents()).length) return;
          await new Promise((resolve) => {
            release = resolve;
            requested();
          });
        };
      });
      void radar.scan();
      await held;
      forges.github.pull('sample/app', { author: 'you' }).thread('kim', 'Could you add a test, please?');
      await radar.scan();
      await expect.poll(radar.badge).toBe('1');
      expect([pull.comments(), await documents()]).toEqual([[], [expect.anything()]]);

      release();
      await expect.poll(() => pull.comments()).toMatchObject([{ body: expect.stringContaining('1 violation found') }]);
      await expect.poll(documents).toEqual([]);
    },
  );
});
