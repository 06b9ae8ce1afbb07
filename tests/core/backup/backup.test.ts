import { describe, expect, it } from 'vitest';
import {
  exportBackup,
  importFile,
  pruneRestoreSteps,
  readRestoreSteps,
  SECTIONS,
  switchOn,
} from '@/entrypoints/options/backup';
import { database } from '@/lib/core/database/database';
import { changeSettings, DEFAULT_SETTINGS } from '@/lib/core/settings/store';
import { skippedAccountLines } from '@/lib/features/radar/report/strings';
import { readSnapshot } from '@/lib/features/radar/store/snapshot';
import { changeTriage } from '@/lib/features/radar/triage/store';
import { signIn } from '@/lib/integrations/forges/accounts/sign-in';
import { saveLlmSettings } from '@/lib/integrations/llm/store';
import versionOne from '@/tests/core/database/fixtures/version-1.json';
import versionTwo from '@/tests/core/database/fixtures/version-2.json';
import versionThree from '@/tests/core/database/fixtures/version-3.json';
import versionFour from '@/tests/core/database/fixtures/version-4.json';
import { addChannel } from '@/tests/integrations/channels/support';
import { DAY, NOW, pass, scanned, setUp, signInAsOwn, signInTo, start, startGitHub } from '@/tests/support/forges';
import { restoreDatabase } from '@/tests/support/stored';
import { SECRETS } from '@/tools/simulators/channels';
import { STAGES } from '@/tools/simulators/stages';
import { fileOf, hashOf, KEY, stateWith } from './files';
import firstBackup from './first-backup.json';
import { deleteAllData, readUserData } from './user-data';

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

it('brings back what was decided about reviews, promises, answers and doubtful comments', async () => {
  await backUp();
  await decide(
    { key: KEY.replace(/[^|]+\|[^|]+$/, 'review-request|again'), kind: 'done', at: 5 },
    { key: `${KEY}|promise`, kind: 'snoozed', until: 9, at: 5, ...hashes },
    { key: `${KEY}|waiting|review-comment|7|seen`, kind: 'seen', at: 5 },
    { key: `${KEY}|confirmed`, kind: 'confirmed', at: 5 },
  );
  const [backup, { triage }] = [await exportBackup(), await readUserData()];
  await deleteAllData();
  await importFile(fileOf(backup));
  expect(triage).toHaveLength(7);
  expect((await readUserData()).triage).toEqual(triage);
});

it('brings settings, triage and the ledger back after erasing, and holds no secret', async () => {
  const backup = await backUp();
  const before = await readUserData();
  for (const { value } of versionOne.stores.secrets.records) expect(backup).not.toContain(value);
  await deleteAllData();
  expect((await importFile(fileOf(backup))).imported).toMatchObject({ kind: 'backup', triage: 3 });
  const restored = {
    accounts: before.accounts.map(({ site }) => expect.objectContaining({ site })),
    agents: {},
    sending: {},
  };
  expect(await readUserData()).toEqual({ ...before, accounts: [], settings: { ...before.settings, restored } });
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

describe('sending', () => {
  const repository = {
    forge: 'github',
    host: 'github.com',
    site: 'https://github.com',
    id: 'R_1',
    name: 'sample/app',
    url: 'https://github.com/sample/app',
  };
  const SENDING = {
    digest: { channel: 'slack-bot', times: ['09:00'], weekdays: [1, 5] },
    debtOn: true,
    automaticDebt: [{ repository, since: 5, explain: true }],
    backlog: {
      ...BACKLOG,
      channel: 'slack-channel',
      slackChannel: '#reviews',
      lead: { channel: 'slack-bot', to: 'ULEAD' },
      repositories: { project: 'automatic', quiet: 'listed', exempt: 'exempt' },
    },
  };
  async function backUpSending() {
    await changeSettings(() => SENDING);
    await addChannel('slack-bot');
    return exportBackup();
  }

  it('comes back switched off, survives another backup, and is as it was once switched on', async () => {
    let backup = await backUpSending();
    expect(backup).not.toContain(SECRETS['slack-bot']);
    for (const _round of [1, 2]) {
      await deleteAllData();
      await importFile(fileOf(backup));
      backup = await exportBackup();
    }
    const { settings } = await readUserData();
    expect(settings).toMatchObject({ digest: null, automaticDebt: [], backlog: { channel: 'manual', lead: null } });
    expect(settings.backlog.repositories).toEqual({ quiet: 'listed', exempt: 'exempt' });
    expect(await readRestoreSteps(await readSnapshot())).toMatchObject({ channels: ['slack-bot'] });

    await addChannel('slack-bot');
    for (const kind of ['digest', 'nudges', 'lead', 'debtChecks']) await switchOn(kind);
    const automaticDebt = [{ repository, since: expect.any(Number), explain: true }];
    expect((await readUserData()).settings).toMatchObject({ ...SENDING, automaticDebt });
    expect(await readRestoreSteps(await readSnapshot())).toBeNull();
  });

  it('goes on where it is running already, and a file cannot point a secret elsewhere', async () => {
    const backup = JSON.parse(await backUpSending());
    const { channels } = (await readUserData()).settings;
    backup.settings.channels['slack-bot'].to = 'elsewhere';
    await importFile(fileOf(backup));
    expect((await readUserData()).settings).toMatchObject({ ...SENDING, channels });
    expect(await readRestoreSteps(await readSnapshot())).toBeNull();
  });
});

it.each([versionTwo, versionThree, versionFour])(
  'holds every record of the user’s in database $version',
  async (dump) => {
    await restoreDatabase(dump);
    const prices = { input: 1, output: 2 };
    await saveLlmSettings(
      { provider: 'anthropic', model: 'sample', baseUrl: '', prices, monthlyCap: 9 },
      'sample-model-key',
    );
    const { accounts: _accounts, alerts: _alerts, settings, ...before } = await readUserData();
    const backup = await exportBackup();
    for (const { value } of [...dump.stores.secrets.records, { value: 'sample-model-key' }])
      expect(backup).not.toContain(value);
    await deleteAllData();
    expect((await importFile(fileOf(backup))).refusal).toBeUndefined();
    const { channels, trackers, model, agents } = settings;
    expect(await readUserData()).toMatchObject({
      ...before,
      settings: { channels, trackers, model, restored: { agents } },
    });
  },
);

it('has a place for every store but those of secrets, the cache and replies under way', async () => {
  const backup = JSON.parse(await exportBackup());
  const absent = [...(await database()).objectStoreNames].filter((name) => !(name in backup));
  expect(absent).toEqual([
    'backlog',
    'bookmarks',
    'cacheEntries',
    'conversations',
    'embeddings',
    'replies',
    'scan',
    'secondOpinions',
    'secrets',
    'verdicts',
  ]);
});

it('has a section that restores each setting that it exports', async () => {
  const { settings } = JSON.parse(await exportBackup());
  const restorable = SECTIONS.flatMap((section) => Object.keys(section.settings?.schema.entries ?? {}));
  expect(restorable.sort()).toEqual(Object.keys(settings).sort());
});

it.each(Object.keys(STAGES))(
  'on %s, keeps open and snoozed requests on older pull requests, and names the account',
  async (forge) => {
    const stage = STAGES[forge]();
    await start(stage.simulator);
    for (const name of ['limit', 'title'])
      stage
        .open('sample/app', { author: 'kim', createdAt: NOW - 6 * DAY })
        .comment('kim', `Sammy, is the ${name} right?`);
    await setUp(stage.simulator, { typed: 'sample/app', nicknames: ['Sammy'] });
    const [{ key, contentHash, wordingHash }] = (await scanned()).awaiting[0].items;
    await decide({ key, contentHash, wordingHash, at: NOW, kind: 'snoozed', until: NOW + 30 * DAY });
    pass(20 * DAY);
    const backup = await exportBackup();
    await deleteAllData();
    await importFile(fileOf(backup));
    expect(skippedAccountLines(await readSnapshot())).toEqual([expect.stringContaining('has not been connected')]);

    await signIn(signInTo(stage.simulator));
    await pruneRestoreSteps();
    const { older, stillDue, hidden, snapshot } = await scanned();
    expect([older.length, stillDue.length, hidden.length, skippedAccountLines(snapshot)]).toEqual([1, 1, 1, []]);
  },
);

it('lists each account of a site, and gives no all clear until all are connected', async () => {
  const { github } = await startGitHub();
  const connect = (name) => signInAsOwn(signInTo(github, github.token(name))).then(() => pruneRestoreSteps());
  for (const name of ['you', 'you', 'you-work']) await connect(name);
  const backup = await exportBackup();
  await deleteAllData();
  await importFile(fileOf(backup));
  const left = [];
  for (const name of ['you', 'you-work', 'you']) {
    left.push((await readSnapshot()).settings.restored.accounts.length);
    await connect(name);
  }
  expect([left, await readRestoreSteps(await readSnapshot())]).toEqual([[3, 2, 1], null]);
});

it('lets go of an answered request whose repository has gone since the backup', async () => {
  const { github } = await startGitHub();
  const pull = github.pull('other/gone', { author: 'you' });
  pull.reply(pull.thread('kim', 'Why twice?'), 'you', 'For retries.');
  await setUp(github, { involved: true, typed: '' });
  expect((await scanned()).snapshot.followed).toHaveLength(1);
  const backup = await exportBackup();
  await deleteAllData();
  pull.repository.private = true;
  await importFile(fileOf(backup));
  await signIn(signInTo(github));
  expect((await scanned()).health.state).toBe('complete');
});

it('opens a backup as the first release wrote it, whole', async () => {
  expect((await importFile(fileOf(firstBackup))).imported).toMatchObject({ repositories: 1, triage: 1 });
  const {
    backlog: { exemptRepositories, contacts: _contacts, ...backlog },
    ...settings
  } = firstBackup.settings;
  expect(await readUserData()).toMatchObject({
    triage: firstBackup.triage,
    settings: {
      ...settings,
      countOlder: true,
      backlog: { ...backlog, repositories: { [exemptRepositories[0]]: 'exempt' } },
    },
  });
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
