import { describe, expect, it } from 'vitest';
import { eraseEverything } from '@/entrypoints/options/backup';
import { DATABASE_NAME } from '@/lib/core/database/database';
import { changeSettings } from '@/lib/core/settings/store';
import { rereadPage } from '@/lib/features/radar/scan/opened-page';
import { removeAccount } from '@/lib/integrations/forges/accounts/store';
import { parsePullAddress } from '@/lib/integrations/forges/urls';
import { DAY, MINUTE, NOW, numbersOf, radar, scanned, setUp, startGitHub } from '@/tests/support/forges';
import { PINNED } from '@/tests/support/pinned';
import { dumpDatabase } from '@/tests/support/stored';

it.each(PINNED)('%s: %s', async (_name, expected, arrange) => {
  const { github } = await startGitHub();
  arrange(github, 'sample/app', NOW);
  await setUp(github);
  const { awaiting, older, health } = await scanned();
  const places = [...awaiting.map(({ blocking }) => (blocking ? 'blocking' : 'normal')), ...older.map(() => 'older')];
  expect({ places, health }).toEqual({
    places: expected === 'nowhere' ? [] : [expected],
    health: { state: 'complete' },
  });
});

it('with the bare window, reads of older pull requests only what the user wrote or reviews, until it is widened', async () => {
  const { github } = await startGitHub();
  const [wrote, reviews, reviewed] = ['you', 'kim', 'kim', 'kim'].map((author) => {
    const pull = github.pull('sample/app', { author, createdAt: NOW - 20 * DAY });
    pull.comment('alex', '@you is this right?');
    return pull;
  });
  reviews.requestReview('you');
  reviewed.review('you', 'APPROVED', '', { createdAt: wrote.createdAt });
  await setUp(github, { countOlder: false });
  expect(numbersOf((await scanned()).olderUncounted)).toEqual([1, 2, 3]);

  await changeSettings(() => ({ windowDays: 30 }));
  expect((await radar()).health.state).toBe('unscanned');
  expect(numbersOf((await scanned()).awaiting)).toEqual([1, 2, 3, 4]);
});

it('stores nothing of a page that was being read when everything was erased', async () => {
  const { github } = await startGitHub();
  const pull = github.pull('sample/app', { author: 'you' });
  pull.comment('kim', 'Why?');
  await setUp(github);
  github.beforeReply = eraseEverything;
  await rereadPage(parsePullAddress(pull.url));
  const { stores } = await dumpDatabase(DATABASE_NAME);
  expect(github.requests.at(-1).name).toBe('ConversationAt');
  expect(Object.values(stores).flatMap(({ records }) => records)).toEqual([]);
});

it('lists a review request without a comment beside the report', async () => {
  const { github } = await startGitHub();
  github.pull('sample/app', { author: 'kim' }).requestReview('you');
  await setUp(github);
  expect(await scanned()).toMatchObject({ awaiting: [], toReview: [{ pull: { number: 1 } }], badge: { text: '' } });
});

it('lets the cache go with its repository, and with its account', async () => {
  const { github } = await startGitHub();
  for (const name of ['sample/app', 'sample/docs']) github.pull(name, { author: 'you' }).comment('kim', 'Why?');
  const { account } = await setUp(github);
  await scanned();

  await changeSettings(({ repositories }) => ({ repositories: repositories.slice(1) }));
  expect((await radar()).awaiting).toHaveLength(1);
  expect((await scanned()).snapshot.pulls).toMatchObject([{ repository: { name: 'sample/docs' } }]);
  await removeAccount(account.id);
  expect((await scanned()).snapshot.pulls).toEqual([]);
});

describe('wherever I am involved', () => {
  it('finds mentions, own pull requests and review requests, past the first page, and nothing else', async () => {
    const { github } = await startGitHub();
    for (let n = 0; n < 105; n++)
      github.pull('one/app', { author: 'you', createdAt: NOW - n * MINUTE }).comment('kim', 'Why?');
    github.pull('two/app', { author: 'kim' }).comment('kim', '@you why?');
    github.pull('two/app', { author: 'kim' }).requestReview('you');
    github.pull('two/app', { author: 'kim' }).comment('alex', 'Why?');
    await setUp(github, { involved: true, repositories: null });

    const { awaiting, toReview, snapshot } = await scanned();
    expect([awaiting.length, toReview.length, snapshot.pulls.length]).toEqual([106, 1, 107]);
  });

  it('is incomplete while an organisation is silently out of sight, unless the user does without it', async () => {
    const { github } = await startGitHub();
    github.organisation('guarded', { members: ['you'], sso: true });
    github.repository('guarded/app', { private: true });
    github.pull('guarded/app', { author: 'you' }).comment('kim', 'Why?');
    await setUp(github, { involved: true });
    expect(await scanned()).toMatchObject({
      badge: { text: '!' },
      health: { problems: [{ cause: 'sso-required', subject: { name: 'guarded' } }] },
    });

    await changeSettings(() => ({ doneWithout: [{ site: 'https://github.com', name: 'guarded' }] }));
    expect((await scanned()).health.state).toBe('complete');
  });

  it('keeps an item that the token can no longer see, until the user removes it', async () => {
    const { github } = await startGitHub();
    const pull = github.pull('other/app', { author: 'you' });
    pull.comment('kim', 'Why?');
    await setUp(github, { involved: true, typed: '' });
    await scanned();
    pull.repository.private = true;
    expect(await scanned()).toMatchObject({
      awaiting: [{ stale: true }],
      health: { problems: [{ cause: 'not-found' }] },
    });

    await changeSettings(() => ({ doneWithout: [{ site: 'https://github.com', name: 'other/app#1' }] }));
    expect(await scanned()).toMatchObject({ awaiting: [], health: { state: 'complete' } });
  });

  it('keeps the public work of an organisation current while its private work is out of sight', async () => {
    const { github } = await startGitHub();
    github.organisation('guarded', { members: ['you'], sso: true });
    const pull = github.pull('guarded/public', { author: 'you' });
    pull.comment('kim', 'Why?');
    await setUp(github, { involved: true, typed: '' });
    expect(await scanned()).toMatchObject({ awaiting: [{ stale: false }], badge: { text: '1!' } });
    pull.merge();
    expect((await scanned()).badge.text).toBe('!');
  });
});
