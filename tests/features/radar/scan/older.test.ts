// Requests on pull requests from before the window.

import { describe, expect, it } from 'vitest';
import browser from 'webextension-polyfill';
import { exportBackup, importFile } from '@/entrypoints/options/backup';
import { database } from '@/lib/core/database/database';
import { changeSettings } from '@/lib/core/settings/store';
import { raiseAlerts } from '@/lib/features/radar/alerts/run';
import { changeTriage } from '@/lib/features/radar/triage/store';
import { signIn } from '@/lib/integrations/forges/accounts/sign-in';
import { updateAccount } from '@/lib/integrations/forges/accounts/store';
import { deleteAllData } from '@/tests/core/backup/user-data';
import {
  DAY,
  HOUR,
  MINUTE,
  NOW,
  numbersOf,
  pass,
  radar,
  scanned,
  setUp,
  signInTo,
  start,
  startGitHub,
  startGitLab,
} from '@/tests/support/forges';
import { STAGES } from '@/tools/simulators/stages';

const BLOCKED = 'I am blocked until you answer. Can you confirm the name?';
const wordsIn = (entries) => entries.flatMap(({ items }) => items.map(({ words }) => words));

describe.each(Object.keys(STAGES))('on %s', (forge) => {
  async function staged() {
    const stage = STAGES[forge]();
    const network = await start(stage.simulator);
    const open = (author, days) => stage.open('sample/app', { author, createdAt: NOW - days * DAY });
    return { stage, network, open, ready: (more) => setUp(stage.simulator, { typed: 'sample/app', ...more }) };
  }

  it('being blocked on the user’s eight-day-old pull request turns the badge red and raises an alert', async () => {
    const { open, ready } = await staged();
    const pull = open('you', 8);
    await ready();
    await scanned();
    await raiseAlerts();
    pass(MINUTE);
    pull.comment('kim', BLOCKED);
    pass(15 * MINUTE);
    expect(await scanned()).toMatchObject({
      awaiting: [],
      older: [{ blocking: true }],
      badge: { text: '1', tone: 'blocking', title: expect.stringContaining('1 older pull request') },
    });
    await raiseAlerts();
    expect(browser.notifications.create).toHaveBeenCalledOnce();
  });

  it.each([false, true])(
    'finds a fresh mention, and a reply, on somebody else’s, with involved %s',
    async (involved) => {
      const { open, ready } = await staged();
      open('kim', 20).comment('kim', '@you is the limit right?', NOW - HOUR);
      const thread = open('kim', 20).openThread('src/sample.ts');
      thread.reply('you', 'This leaks a handle.', NOW - 15 * DAY);
      thread.reply('kim', 'Which handle do you mean?', NOW - MINUTE);
      open('kim', 20).comment('alex', 'Why is this needed?', NOW - HOUR);
      await ready({ involved });
      const { older, olderUncounted, badge } = await scanned();
      expect([numbersOf(older).length, olderUncounted, badge.text]).toEqual([2, [], '2']);
    },
  );

  it('sets an old request aside and gives its number, unless it is blocking', async () => {
    const { open, ready } = await staged();
    open('kim', 30).comment('kim', '@you is the limit right?', NOW - 20 * DAY);
    await ready();
    expect(await scanned()).toMatchObject({
      older: [],
      olderUncounted: [{}],
      badge: { text: '', title: expect.stringContaining('1 older request') },
    });
    open('you', 30).comment('kim', BLOCKED, NOW - 20 * DAY);
    expect(await scanned()).toMatchObject({ older: [{ blocking: true }], olderUncounted: [{}], badge: { text: '1' } });
  });

  it('keeps what has counted, without the cache too, until the pull request closes', async () => {
    const { open, ready } = await staged();
    const pull = open('kim', 6);
    pull.comment('kim', '@you is the limit right?');
    await ready();
    await scanned();
    for (const days of [2, 30]) {
      pass(days * DAY);
      await scanned();
      for (const store of ['conversations', 'verdicts', 'scan']) await (await database()).clear(store);
      expect(await scanned()).toMatchObject({ awaiting: [], older: [{}], badge: { text: '1' } });
    }
    pull.setOpen(false);
    expect(await scanned()).toMatchObject({ snapshot: { pulls: [], followed: [] }, badge: { text: '' } });
  });

  it.each(['a holiday', 'a paused account', 'a lasting gap', 'a restore'])(
    'counts, and keeps due, what was asked during %s',
    async (absence) => {
      const { stage, open, ready } = await staged();
      const pull = open('you', 2);
      const { account } = await ready();
      const lost = (saved) => [...saved, { ...saved[0], id: '999', name: 'sample/lost', url: `${saved[0].url}-lost` }];
      if (absence === 'a lasting gap')
        await changeSettings(({ repositories }) => ({ repositories: lost(repositories) }));
      await scanned();
      const backup = await exportBackup();
      await updateAccount(account, { paused: absence === 'a paused account' });
      pass(DAY);
      pull.comment('kim', 'Why is this needed?');
      pass(14 * DAY);
      await scanned();
      await updateAccount(account, { paused: false });
      if (absence === 'a restore') {
        await deleteAllData();
        await importFile(new Blob([backup]));
        await signIn(signInTo(stage.simulator));
      }
      expect(await scanned()).toMatchObject({ older: [{}], stillDue: [{}] });
    },
  );

  it('leaves an old request uncounted after a corrected typo, and counts one whose thread is reopened', async () => {
    const { open, ready } = await staged();
    const pull = open('you', 40);
    const comment = pull.comment('kim', 'Why is this neded?', NOW - 30 * DAY);
    const thread = pull.openThread('src/sample.ts');
    thread.reply('alex', 'Why twice?', NOW - 30 * DAY);
    thread.setResolved(true);
    await ready();
    await scanned();
    comment.edit('Why is this needed?');
    thread.setResolved(false);
    pass(15 * MINUTE);
    const { older, olderUncounted } = await scanned();
    expect([older, olderUncounted].map(wordsIn)).toEqual([['Why twice?'], ['Why is this needed?']]);
  });

  it('has the bare window again with one setting', async () => {
    const { open, ready } = await staged();
    open('you', 8).comment('kim', BLOCKED);
    await ready({ countOlder: false });
    expect(await scanned()).toMatchObject({ older: [], olderUncounted: [{}], badge: { text: '' } });
  });

  it.each([9, -9])('draws the window by the forge’s clock when this one is %i days off', async (days) => {
    const { open, ready, network } = await staged();
    open('kim', 1).comment('kim', '@you is this new?');
    open('you', 12).comment('kim', 'Is this old?', NOW - 11 * DAY);
    await ready();
    for (const error of [days * DAY, 0]) {
      pass(error - network.clockError);
      network.clockError = error;
      const { awaiting, older, olderUncounted } = await scanned();
      expect([awaiting, older, olderUncounted].map(wordsIn)).toEqual([
        [expect.stringContaining('is this new?')],
        [],
        ['Is this old?'],
      ]);
    }
  });

  if (forge !== 'azure-devops') {
    it('finds a coding agent’s old pull request that is assigned to the user', async () => {
      const { stage, open, ready } = await staged();
      stage.makeBot('agent');
      const pull = open('agent', 30);
      pull.assign('you');
      pull.comment('kim', BLOCKED, NOW - 20 * DAY);
      await ready();
      expect((await scanned()).older).toMatchObject([{ blocking: true }]);
    });
  }
});

it('counts an old request once its snooze has ended, and one whose repository comes back', async () => {
  const gitlab = await startGitLab();
  gitlab.pull('sample/app', { author: 'you', createdAt: NOW - 30 * DAY }).thread('kim', 'Why?', { at: NOW - 20 * DAY });
  await setUp(gitlab, { typed: 'sample/app' });
  const [{ key, contentHash, wordingHash }] = (await scanned()).olderUncounted[0].items;
  await changeTriage([[key, { key, contentHash, wordingHash, at: NOW, kind: 'snoozed', until: NOW + HOUR }]]);
  expect((await scanned()).badge.text).toBe('');
  pass(HOUR);
  expect((await radar()).older).toHaveLength(1);

  await changeTriage([[key, undefined]]);
  const { repositories } = (await radar()).snapshot.settings;
  await changeSettings(() => ({ repositories: [] }));
  expect((await scanned()).snapshot.pulls).toEqual([]);
  await changeSettings(() => ({ repositories }));
  expect((await scanned()).older).toHaveLength(1);
});

it('finds a mention on GitLab whose to-do is done', async () => {
  const gitlab = await startGitLab();
  const request = gitlab.pull('sample/app', { author: 'kim', createdAt: NOW - 30 * DAY });
  request.thread('kim', '@you why?');
  request.todosDone = true;
  await setUp(gitlab, { typed: '', involved: true });
  expect((await scanned()).badge.text).toBe('1');
});

it.each([
  [false, false],
  [true, false],
  [false, true],
])('drops the items of an archived GitLab project, with involved %s and isForeign %s', async (involved, isForeign) => {
  const gitlab = await startGitLab();
  gitlab.pull('sample/app', { author: 'you' }).thread('kim', 'Why?');
  await setUp(gitlab, { typed: 'sample/app', involved });
  expect((await scanned()).badge.text).toBe('1');
  gitlab.project('sample/app', { archived: true, isForeign });
  pass(isForeign ? DAY : 3 * MINUTE);
  for (const _scan of [1, 2])
    expect(await scanned()).toMatchObject({ snapshot: { pulls: [] }, health: { state: 'complete' } });
});

it('finds older pull requests in each saved repository on GitHub, and in no other', async () => {
  const { github } = await startGitHub();
  const saved = ['sample/app', 'sample/docs', 'second/app', 'third/app'];
  for (const name of [...saved, 'sample/unsaved'])
    github.pull(name, { author: 'kim', createdAt: NOW - 30 * DAY }).comment('kim', '@you why?');
  await setUp(github, { typed: saved.join() });
  expect((await scanned()).snapshot.pulls.map(({ repository }) => repository.name).sort()).toEqual(saved);
});
