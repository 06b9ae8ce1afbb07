// Whoever used debt checks or reviews before they had a switch keeps them, after an update and after a restore.
import { describe, expect, it } from 'vitest';
import { exportBackup, importFile, readRestoreSteps } from '@/entrypoints/options/backup';
import { changeSettings, readSettings } from '@/lib/core/settings/store';
import { readSnapshot } from '@/lib/features/radar/store/snapshot';
import { fileOf } from '@/tests/core/backup/files';
import { deleteAllData } from '@/tests/core/backup/user-data';
import { restoreDatabase } from '@/tests/support/stored';
import versionThree from './fixtures/version-3.json';
import versionFour from './fixtures/version-4.json';
import versionFive from './fixtures/version-5.json';

const [{ value: savedSettings }] = versionFive.stores.settings.records;
const automaticDebt = [{ repository: savedSettings.repositories[0], since: 5, explain: false }];
const { trackers, agents } = versionFour.stores.settings.records[0].value;
const restored = { accounts: [], agents: {}, sending: { debtChecks: automaticDebt } };

/** Each row: what the profile holds, its further settings and stores, and the tools that it keeps. */
const PROFILES = [
  ['nothing of any tool', {}, {}, []],
  ['the backlog', { backlog: { on: true } }, {}, ['backlog']],
  ['automatic debt checks', { automaticDebt }, {}, ['debt']],
  ['debt checks that a restore left to switch on', { restored }, {}, ['debt']],
  ['the debt button', { debtButton: true }, {}, ['debt']],
  ['debt records', {}, { debt: versionThree.stores.debt }, ['debt']],
  ['explanations', {}, { explanations: versionThree.stores.explanations }, ['debt']],
  ['the review button', { reviewButton: true }, {}, ['review']],
  ['reviews', {}, { reviews: versionFour.stores.reviews }, ['review']],
  ['a tracker', { trackers }, {}, ['review']],
  ['an agent', { agents }, {}, ['review']],
];

function openProfile(settings, stores) {
  const dump = structuredClone(versionFive);
  Object.assign(dump.stores.settings.records[0].value, settings);
  return restoreDatabase({ ...dump, stores: { ...dump.stores, ...stores } });
}

async function toolsThatAreOn() {
  const { backlog, debtOn, reviewOn } = await readSettings();
  return [backlog.on && 'backlog', debtOn && 'debt', reviewOn && 'review'].filter(Boolean);
}

describe.each(PROFILES)('a profile with %s', (_name, settings, stores, tools) => {
  it(`keeps [${tools}] after the update`, async () => {
    await openProfile(settings, stores);
    expect(await toolsThatAreOn()).toEqual(tools);
  });

  it(`keeps [${tools}] through a backup from before the switches`, async () => {
    await openProfile(settings, stores);
    const backup = JSON.parse(await exportBackup());
    backup.settings = { ...backup.settings, debtOn: undefined, reviewOn: undefined };
    await deleteAllData();
    expect((await importFile(fileOf(backup))).refusal).toBeUndefined();
    expect(await toolsThatAreOn()).toEqual(tools);
  });
});

it('keeps the tools whose buttons an earlier migration of the same update turns on', async () => {
  await restoreDatabase(versionFour);
  expect(await readSettings()).toMatchObject({ debtOn: true, debtButton: true, reviewOn: true, reviewButton: true });
});

it('restores a tool that was turned off as off, whatever it has stored', async () => {
  await openProfile({ debtButton: true }, { reviews: versionFour.stores.reviews });
  await changeSettings(() => ({ debtOn: false, reviewOn: false }));
  const backup = await exportBackup();
  await deleteAllData();
  await importFile(fileOf(backup));
  expect([await toolsThatAreOn(), (await readSettings()).debtButton]).toEqual([[], true]);
});

it('does not restart the automatic checks of a tool that a restore turns on', async () => {
  await changeSettings(() => ({ debtOn: true }));
  const backup = await exportBackup();
  await changeSettings(() => ({ debtOn: false, automaticDebt }));
  await importFile(fileOf(backup));
  expect(await readSettings()).toMatchObject({ debtOn: true, automaticDebt: [] });
  expect(await readRestoreSteps(await readSnapshot())).toMatchObject({ sending: [{ kind: 'debtChecks' }] });
});
