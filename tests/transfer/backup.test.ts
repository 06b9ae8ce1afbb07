import { expect, it } from 'vitest';
import { changeSettings, DEFAULT_SETTINGS } from '../../lib/store/settings';
import { changeTriage } from '../../lib/store/triage';
import { deleteAllData, readUserData } from '../../lib/store/user-data';
import { exportBackup } from '../../lib/transfer/backup';
import { importFile } from '../../lib/transfer/import';
import versionOne from '../store/fixtures/version-1.json';
import { restoreDatabase } from '../support/stored';
import { fileOf, hashOf, KEY, stateWith } from './files';

const hashes = { contentHash: hashOf('a'), wordingHash: hashOf('b') };
const decide = (...all) => changeTriage(all.map((triage) => [triage.key, triage]));

async function backUp() {
  await restoreDatabase(versionOne);
  await importFile(fileOf(stateWith()));
  await changeSettings(() => ({ nicknames: ['Sam'], alerts: false, quietHours: { from: '18:30', to: '08:00' } }));
  await decide(
    { key: KEY, kind: 'done', at: 5, ...hashes },
    { key: `${KEY}2`, kind: 'snoozed', until: 9, at: 5, ...hashes },
    { key: 'gitlab|https://gitlab.com/group/app/-/merge_requests/1|', kind: 'muted', at: 5 },
  );
  return exportBackup();
}

it('brings settings, triage and the ledger back after erasing, and holds no secret or channel', async () => {
  const backup = await backUp();
  const before = await readUserData();
  for (const { value } of versionOne.stores.secrets.records) expect(backup).not.toContain(value);
  expect(backup).not.toMatch(/"channels"|"digest"/);
  await deleteAllData();
  expect((await importFile(fileOf(backup))).imported).toMatchObject({ kind: 'backup', triage: 3 });
  expect(await readUserData()).toEqual(before);
});

it('adds to what is there, once however often it is restored', async () => {
  const backup = await backUp();
  await deleteAllData();
  await changeSettings(() => ({ nicknames: ['Sammy', 'sam'], scanMinutes: 30 }));
  await decide({ key: KEY, kind: 'not-for-me', at: 6, ...hashes });
  await importFile(fileOf(backup));
  const once = await readUserData();
  expect(once.settings).toMatchObject({ nicknames: ['Sammy', 'sam'], scanMinutes: 5 });
  expect(once.triage.map(({ kind }) => kind)).toEqual(['not-for-me', 'snoozed', 'muted']);
  await importFile(fileOf(backup));
  expect(await readUserData()).toEqual(once);
});

const BACKLOG = {
  ...DEFAULT_SETTINGS.backlog,
  on: true,
  warnHours: 12,
  exemptLabels: ['On hold'],
  contacts: { 'github.com|U_1': { handle: 'kim', email: 'kim@example.com', slack: 'UKIM' } },
};

it('brings the backlog’s settings back, without anything that would start nudging', async () => {
  const sending = {
    channel: 'comment',
    lead: { channel: 'teams', to: '' },
    repositories: { a: 'automatic', b: 'exempt' },
  };
  await changeSettings(() => ({ backlog: { ...BACKLOG, ...sending } }));
  const backup = await exportBackup();
  await importFile(fileOf(backup));
  expect((await readUserData()).settings.backlog).toEqual({ ...BACKLOG, ...sending });
  await deleteAllData();
  await importFile(fileOf(backup));
  expect((await readUserData()).settings.backlog).toEqual({ ...BACKLOG, repositories: { b: 'exempt' } });
});

it('opens a backup that has no backlog, and leaves the backlog’s settings alone', async () => {
  const backup = JSON.parse(await backUp());
  delete backup.settings.backlog;
  await changeSettings(() => ({ backlog: BACKLOG }));
  expect((await importFile(fileOf(JSON.stringify(backup)))).imported).toMatchObject({ kind: 'backup' });
  expect((await readUserData()).settings.backlog).toEqual(BACKLOG);
});

it('does not count as saving a list if it has none', async () => {
  await importFile(fileOf(await exportBackup()));
  expect((await readUserData()).settings.repositories).toBeNull();
});

it.each([
  ['"version": 1', '"version": 2', /Update the extension/],
  ['"scanMinutes": 5', '"scanMinutes": 0', /^settings.scanMinutes is 0, but should be a whole number/],
  ['"criticalHours": 48', '"criticalHours": 24', /^settings.backlog.criticalHours.*more than warnHours/],
  ['"kind": "muted"', '"kind": "lost"', /^triage\[2\].kind is "lost", but should be.*"snoozed"/],
  ['"until": 9', '"later": 9', /^triage\[1\].until is missing/],
  ['"url": "https:', '"url": "javascript:', /^settings.repositories\[0\].url.*an HTTPS address/],
])('is refused whole when %s reads %s', async (good, bad, refusal) => {
  const backup = await backUp();
  await deleteAllData();
  const before = await readUserData();
  expect((await importFile(fileOf(backup.replace(good, bad)))).refusal).toMatch(refusal);
  expect(await readUserData()).toEqual(before);
});
