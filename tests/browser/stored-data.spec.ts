import { readFileSync } from 'node:fs';
import { dumpDatabase, restoreDatabase } from '@/tests/support/stored';
import { openSection } from '@/tools/driver/radar';
import { openProfile } from './support/browsers';
import { expect, itemsIn, radarIn, test } from './support/radar';

const versionOne = JSON.parse(readFileSync('tests/core/database/fixtures/version-1.json', 'utf8'));

test('opens what version 1 stored', async ({ network, radar }) => {
  network.offline = true;
  const [{ value: scan }] = versionOne.stores.scan.records;
  await (await radar.worker()).evaluate((instant) => Object.assign(Date, { now: () => instant }), scan.startedAt);
  await radar.settings.evaluate(restoreDatabase, versionOne);
  await radar.settings.reload();
  await expect(radar.settings.getByText('Connected as @sample-you')).toBeVisible();
  await openSection(radar.settings, 'scans');
  await expect(radar.settings.getByLabel('Scan every')).toHaveValue('5');

  const popup = await radar.openPopup();
  expect(await itemsIn(popup)).toMatchObject([{ high: true }, { words: 'What clears this?' }]);
  await expect(popup.getByRole('button', { name: 'New 1' })).toBeVisible();
});

test('refuses data of a newer version, and leaves it as it is', async ({ radar }) => {
  const newer = { ...versionOne, version: 999 };
  await radar.settings.evaluate(restoreDatabase, newer);
  await expect(radar.scan()).rejects.toThrow(/newer version/);
  await radar.settings.reload();
  for (const page of [await radar.openPopup(), radar.settings]) {
    await expect(page.getByRole('alert')).toContainText(/saved by a newer version.*Update the extension/);
  }
  expect(await radar.badge()).toBe('!');
  expect(await radar.settings.evaluate(dumpDatabase, newer.name)).toEqual(newer);
});

test('a kept profile comes back set up, and scans by itself', async ({ github, network }, testInfo) => {
  const pull = github.pull('sample/app', { author: 'you' });
  const first = radarIn(await openProfile(network, testInfo.outputPath('profile')), github);
  await first.setUp();
  await first.context.close();

  pull.comment('kim', 'Why?');
  const second = radarIn(await openProfile(network, testInfo.outputPath('profile')), github);
  await expect(second.settings.getByText('Connected as @you')).toBeVisible();
  await expect.poll(second.badge).toBe('1');
  await second.context.close();
});
