import { explainEach } from '@/tests/support/explanations';
import { dumpDatabase } from '@/tests/support/stored';
import { addModel } from '@/tools/driver/model';
import { switchTool } from '@/tools/driver/tools';
import { SHOP_BEFORE, SHOP_CHANGE, SHOP_FIX } from '@/tools/simulators/sample-shop';
import { connectTo, stageOn } from './support/backlog';
import { expect } from './support/radar';
import { expectAccessible } from './support/screens';
import { test } from './support/services';
import { wideUnless } from './support/wide';

test.use({ mayWrite: true });

function openWith(stage, files, title = 'Export the orders') {
  const pull = stage.open('sample/app', { author: 'robin', title, createdAt: Date.now() - 3_600_000 });
  pull.pushFiles(files);
  return pull;
}

const gateOf = (page) => page.getByRole('region', { name: 'Gate' });
const openCheck = (radar, { url }) => radar.openDashboard(`#${new URLSearchParams({ debt: url })}`);

const LINKS = {
  github: (commit) => `https://github.com/sample/app/blob/${commit}/src/orders/order.service.ts#L11`,
  gitlab: (commit) => `https://gitlab.com/sample/app/-/blob/${commit}/src/orders/order.service.ts#L11`,
  'azure-devops': (commit) => `version=GC${commit}`,
};

for (const forge of Object.keys(LINKS)) {
  test(
    `on ${forge}, one comment follows a pull request from FAIL to PASS`,
    wideUnless(forge === 'github'),
    async ({ forges, channels, radar }) => {
      const stage = stageOn(forge, { forges, channels });
      stage.commit('sample/app', SHOP_BEFORE);
      const pull = openWith(stage, SHOP_CHANGE);
      await connectTo(radar, stage);
      await radar.showButton('debt');
      const onForge = await radar.open(pull.url);
      const opened = radar.context.waitForEvent('page');
      await onForge.getByRole('button', { name: 'Check debt' }).click();
      const page = await opened;

      await expect(gateOf(page).getByRole('heading')).toHaveText('FAIL, 2 blocking violations');
      await expect(page.locator('.result-list h3')).toHaveText([
        /^sync-fs-in-handler Critical/,
        /^unbounded-query Critical/,
        /^fire-and-forget Warning/,
      ]);
      await expect(page.locator('.offending').first()).toContainText('fs.readFileSync(');
      await expect(page.getByRole('region', { name: 'Preview' })).toContainText('Gate: FAIL — 2 blocking violations');
      expect(pull.comments()).toEqual([]);
      await page.getByRole('button', { name: 'Post the comment' }).click();
      await expect(page.getByText('The comment was posted.')).toBeVisible();
      const [{ id, body }] = pull.comments();
      expect(body).toBe(await page.getByLabel('Its Markdown').inputValue());
      expect(body).toContain(LINKS[forge](pull.head()));

      await page.getByLabel('Check every later push').check();
      await expect
        .poll(async () => (await page.evaluate(dumpDatabase, 'pr-feedback-radar')).stores.debt.records)
        .toHaveLength(1);
      await page.evaluate(() => navigator.locks.request('debt', () => {}));
      for (const [files, gate] of [
        [{ 'src/more.ts': 'try { a(); } catch {}' }, /4 violations found.*FAIL/s],
        [{ ...SHOP_FIX, 'src/more.ts': null }, /no violations found.*Gate: PASS/s],
      ]) {
        pull.pushFiles(files);
        await radar.scan();
        expect(pull.comments()).toMatchObject([{ id, author: 'you', body: expect.stringMatching(gate) }]);
      }
      await page.getByRole('button', { name: 'Check again' }).click();
      await expect(gateOf(page).getByRole('heading')).toHaveText('PASS');
      expect(await radar.badge()).toBe('');
      expect(JSON.stringify(await page.evaluate(dumpDatabase, 'pr-feedback-radar'))).not.toContain(
        'extends PrismaClient',
      );

      await test.step('400 files', async () => {
        const paths = Array.from({ length: 400 }, (_, n) => `src/part${n % 20}/file${n}.ts`);
        const large = openWith(
          stage,
          Object.fromEntries(paths.map((path, n) => [path, `export function f${n}() { try { a(${n}); } catch {} }`])),
        );
        await page.getByRole('searchbox').fill(large.url);
        await expect(gateOf(page)).toContainText('400 violations found · 400 files checked', { timeout: 60_000 });
        await page.getByRole('button', { name: 'Post the comment' }).click();
        await expect(page.getByText('The comment was posted.')).toBeVisible();
        expect(paths.filter((path) => !large.comments()[0].body.includes(path))).toEqual([]);
      });
    },
  );
}

test('a model explains what the user has seen go, by hand and in the worker', async ({
  forges,
  channels,
  models,
  radar,
}) => {
  const stage = stageOn('github', { forges, channels });
  stage.commit('sample/app', SHOP_BEFORE);
  const service = 'src/orders/order.service.ts';
  const pull = openWith(stage, {
    ...SHOP_CHANGE,
    [service]: SHOP_CHANGE[service].replace('    const template', "    const apiKey = 'planted-secret';\n$&"),
    'src/broken.ts': 'function (',
  });
  await connectTo(radar, stage);
  await addModel(radar, 'anthropic');
  await switchTool(radar.settings, 'Debt');
  models.answer = (request) => explainEach(request, { impact: 'Ask @kim <img src=x onerror=alert(1)>' });
  const page = await openCheck(radar, pull);
  await page.setViewportSize({ width: 1280, height: 2100 });
  await expect(gateOf(page)).toContainText('src/broken.ts:1: It could not be parsed.');
  await page.getByText('See exactly what is sent').click();
  const shown = await page.getByLabel('See exactly what is sent').inputValue();
  expect(models.requests).toEqual([]);

  models.play('refusal', 1);
  await page.getByRole('button', { name: 'Send and explain' }).click();
  await expect(page.getByRole('alert')).toContainText('only the standard text. The model declined');
  await expectAccessible(page, 'debt-refused');
  await page.getByRole('button', { name: 'Send and explain' }).click();
  await expect(page.getByText('Explained by a model')).toHaveCount(3);
  await expect(page.getByText(/tokens in, .* This month: .* of your \$5.00 cap/)).toBeVisible();
  expect(`${models.requests[1].system}\n\n${models.requests[1].user}`).toBe(shown);
  await expect(page.locator('.pull-tool img')).toHaveCount(0);
  await page.getByLabel('Check every later push').check();
  // The box shows what is stored, so a refresh during the save unticks it for a moment.
  await page.getByLabel('Also send the most severe violations').click();
  await expect(page.getByLabel('Also send the most severe violations')).toBeChecked();
  await expectAccessible(page, 'debt');

  await page.evaluate(() => navigator.locks.request('debt', () => {}));
  pull.pushFiles({ 'src/more.ts': 'try { a(); } catch {}' });
  await radar.scan();
  expect(models.requests.map(({ user }) => JSON.parse(user).violations.length)).toEqual([3, 3, 1]);
  expect(pull.comments()[0].body.match(/Ask `@kim`/g)).toHaveLength(4);
  expect(JSON.stringify([models.requests, pull.comments()])).not.toContain('planted-secret');

  await page.setViewportSize({ width: 1280, height: 720 });
  await page.getByRole('link', { name: 'Debt', exact: true }).click();
  await expect(page.getByRole('region', { name: 'Automatic checks' })).toContainText(
    /FAIL #1 Export the orders 4 violations found.*The comment was posted/,
  );
  await expectAccessible(page, 'debt-overview');
  await page.getByRole('button', { name: 'Stop checking sample/app' }).click();
  const rereads = () => forges.github.requests.filter(({ name }) => name === 'ConversationAt').length;
  const rereadsBefore = rereads();
  const onForge = await radar.open(pull.url);
  // The button has to reach a page that has already read its pull request.
  await expect.poll(rereads).toBeGreaterThan(rereadsBefore);
  const wanted = page.getByLabel('Show “Check debt”');
  await expect(wanted).not.toBeChecked();
  await wanted.dispatchEvent('click');
  await expect(onForge.getByRole('button', { name: 'Check debt' })).toBeVisible();
  await expectAccessible(onForge, 'debt-button', 'pr-feedback-radar-stepper');
  await wanted.dispatchEvent('click');
  await expect(onForge.getByRole('button', { name: 'Check debt' })).toHaveCount(0);
});

test('what cannot be checked or posted says why', async ({ forges, channels, network, radar }) => {
  const stage = stageOn('github', { forges, channels });
  stage.commit('sample/app', SHOP_BEFORE);
  const [shop, other] = [openWith(stage, SHOP_CHANGE), openWith(stage, { 'Tax.cs': 'class Tax {}' }, 'Round tax')];
  await connectTo(radar, stage, 'read');
  const page = await openCheck(radar, other);
  await expect(gateOf(page)).toHaveText('Not checkedThere is no TypeScript or JavaScript to check.');
  await expect(page.getByRole('button', { name: 'Post the comment' })).toHaveCount(0);

  await page.getByRole('link', { name: 'Export the orders' }).click();
  await page.getByRole('button', { name: 'Post the comment' }).click();
  await expect(page.getByRole('alert')).toContainText(/The comment was not posted.*Read and write.*Open settings/);
  stage.commit('sample/app', { 'radar.yml': 'data_volumes:\n  orders: huge' });
  await page.getByRole('button', { name: 'Check again' }).click();
  await expect(gateOf(page)).toContainText(/Not checked.*radar.yml:2: data_volumes.orders is "huge"/);
  await expectAccessible(page, 'debt-mistake');

  network.offline = true;
  await page.getByRole('button', { name: 'Check again' }).click();
  await expect(page.getByRole('alert')).toContainText('github.com cannot be reached.');
  await expectAccessible(page, 'debt-failing');
  network.offline = false;
  shop.setOpen(false);
  await page.getByRole('button', { name: 'Check again' }).click();
  await expect(page.getByRole('alert')).toHaveText('The pull request is no longer open.');
  await page.getByRole('searchbox').fill('https://github.com/sample/app/issues/1');
  await expect(page.getByRole('alert')).toContainText('That is not a link to a pull request.');
});
