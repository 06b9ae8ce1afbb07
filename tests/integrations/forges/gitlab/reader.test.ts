import { describe, expect, it } from 'vitest';
import { signIn } from '@/lib/integrations/forges/accounts/sign-in';
import {
  DAY,
  MINUTE,
  NOW,
  numbersOf,
  pass,
  scanned,
  scannedItem,
  setUp,
  signInTo,
  startGitLab,
} from '@/tests/support/forges';

const PROJECT = 'group/sub/app';

describe('conversations', () => {
  it('have their keys and links, also on a server under a path', async () => {
    const gitlab = await startGitLab('https://sample.test/gitlab');
    const request = gitlab.pull(PROJECT, { author: 'kim' });
    const [{ id }] = request.thread('kim', '@sam.sample is this final?').notes;
    request.thread('kim', '@sam is that one final?');
    await setUp(gitlab, { token: gitlab.token('sam.sample', {}), typed: request.url });
    const { awaiting } = await scanned();
    expect(awaiting[0].items).toMatchObject([
      { key: `gitlab|${request.url}|note|${id}`, url: `${request.url}#note_${id}` },
    ]);
  });

  it.each([
    ['a bot with a plain name', 'helper', { bot: true }, {}],
    ['a project token', 'project_7_bot_a1', {}, {}],
    ['a deleted user', 'ghost', {}, {}],
    ['a system note', 'kim', {}, { system: true }],
  ])('get nothing from %s', async (_name, username, user, note) => {
    const gitlab = await startGitLab();
    gitlab.pull(PROJECT, { author: 'you' }).thread(gitlab.user(username, user).username, 'Why?', note);
    await setUp(gitlab, { typed: PROJECT });
    expect((await scannedItem()).priority).toBe('none');
  });

  it('go on past a short page', async () => {
    const gitlab = await startGitLab();
    const request = gitlab.pull(PROJECT, { author: 'you' });
    for (let n = 0; n < 100; n++) request.thread('kim', 'Noted.', { withheld: n % 2 === 0 });
    request.thread('kim', 'Why?');
    await setUp(gitlab, { typed: PROJECT });
    expect((await scannedItem()).item.words).toBe('Why? (re: “Noted.”)');
  });

  it('show a note that did not move the update time, and go when resolved', async () => {
    const gitlab = await startGitLab();
    const request = gitlab.pull(PROJECT, { author: 'you' });
    request.thread('kim', 'Noted.');
    await setUp(gitlab, { typed: PROJECT });
    pass(2 * MINUTE);
    await scanned();
    const thread = request.thread('kim', 'Why?', { path: 'a.rb', at: NOW + 20_000 });
    expect((await scannedItem()).priority).toBe('normal');
    thread.resolved = true;
    expect((await scannedItem()).priority).toBe('none');
  });

  it('have only their new authors looked up when they change', async () => {
    const gitlab = await startGitLab();
    const request = gitlab.pull(PROJECT, { author: 'you' });
    const thread = request.thread('kim', 'Why?');
    await setUp(gitlab, { typed: PROJECT });
    await scanned();
    request.reply(thread, 'alex', 'And when?');
    gitlab.requests.length = 0;
    expect((await scannedItem()).priority).toBe('normal');
    const lookedUp = gitlab.requests.map(({ name }) => name).filter((name) => name.includes('users/'));
    expect(lookedUp).toEqual([`GET users/${gitlab.user('alex').id}`]);
  });

  it('fail, rather than lose a question, when its author cannot be looked up', async () => {
    const gitlab = await startGitLab();
    gitlab.pull(PROJECT, { author: 'you' }).thread('kim', 'Why?');
    await setUp(gitlab, { typed: PROJECT });
    gitlab.intercept = ({ name }) => (name.includes('users/') ? { status: 500, body: '' } : undefined);
    expect((await scanned()).health.problems).toMatchObject([{ cause: 'unavailable' }]);
  });
});

it.each([
  [false, [1, 2], [3, 4]],
  [true, [1, 2, 1], [3, 4]],
])('with involved %s lists %j, and the older %j', async (involved, awaiting, older) => {
  const gitlab = await startGitLab();
  gitlab.pull(PROJECT, { author: 'you' }).thread('kim', 'Why?', { at: NOW - 3 });
  gitlab.pull(PROJECT, { author: 'kim' }).thread('kim', '@you why?', { at: NOW - 2 });
  gitlab.pull(PROJECT, { author: 'kim', createdAt: NOW - 20 * DAY }).thread('kim', '@you why?');
  gitlab.pull(PROJECT, { author: 'you', createdAt: NOW - 20 * DAY }).thread('kim', 'Why?');
  gitlab.pull('group/other', { author: 'you' }).thread('kim', 'Why?');
  await setUp(gitlab, { typed: PROJECT, involved });
  const report = await scanned();
  expect([numbersOf(report.awaiting), numbersOf(report.older)]).toEqual([awaiting, older]);
});

it.each([
  [{ expires: '2026-12-01' }, { value: { expiresAt: Date.parse('2026-12-01') } }],
  [{ expires: '2026-01-01' }, { problem: { cause: 'token-expired' } }],
  [{ scopes: ['read_user'] }, { problem: { cause: 'forbidden', note: 'needs-read-api' } }],
])('signing in with the token %j gives %j', async (details, outcome) => {
  const gitlab = await startGitLab();
  expect(await signIn(signInTo(gitlab, gitlab.token('you', details)))).toMatchObject(outcome);
});

it.each([400, 401, 403, 404])('signs in to a server that answers %i when asked about the token', async (status) => {
  const gitlab = await startGitLab();
  gitlab.intercept = ({ name }) => (name.endsWith('/self') ? { status, body: { error: 'No.' } } : undefined);
  expect(await signIn(signInTo(gitlab))).toMatchObject({ value: { expiresAt: null } });
});
