import MarkdownIt from 'markdown-it';
import { expect, it } from 'vitest';
import { promiseItems, reviewItems, sentRequestItems } from '@/lib/features/radar/report/items';
import { standUpOf, standUpText } from '@/lib/features/radar/stand-up/stand-up';
import { readSnapshot } from '@/lib/features/radar/store/snapshot';
import { DAY, HOUR, NOW, scanned, setUp, start } from '@/tests/support/forges';
import { GitHubSimulator } from '@/tools/simulators/github';

const REPOSITORY = { forge: 'github', name: 'sample/app', url: 'https://github.com/sample/app' };
const pullOf = (number, title, verdict = {}) => ({
  ...{ number, title, verdict, author: 'alex', repository: REPOSITORY, createdAt: NOW - 3 * DAY },
  url: `${REPOSITORY.url}/pull/${number}`,
});
const request = (asker, words, more) => ({ asker, words, askedAt: NOW - 2 * HOUR, blocking: null, ...more });
const entryOf = (pull, items, more) => ({ pull, items, blocking: false, older: false, waitingSince: NOW, ...more });
const reportOf = (lists) => ({
  ...{ awaiting: [], older: [], olderUncounted: [], notSure: [], viaTeam: [], toReview: [], promised: [], waiting: [] },
  ...lists,
});

it("holds the whole of the user's turn, by pull request", () => {
  const edit = (line) => request('kim', 'Suggested edit to cart.ts', { location: { path: 'src/cart.ts', line } });
  const asked = { words: 'Is the index live?', askedOf: [{ handle: 'kim' }, { handle: 'alex' }], askedAt: NOW - DAY };
  const other = pullOf(3, 'Add refunds', {
    reviewRequested: { team: null, required: true, requestedAt: NOW - 5 * HOUR },
    sentRequests: [asked, { ...asked, words: 'Answered?', answer: { by: 'kim', at: NOW } }],
    promises: [{ words: 'I will add a test.', promisedTo: 'alex', promisedAt: NOW - 2 * DAY }],
  });
  const report = reportOf({
    awaiting: [entryOf(pullOf(1, 'Cache totals'), [edit(9), edit(4), request('alex', 'Why `Map`?')])],
    older: [
      entryOf(pullOf(2, 'Drop v1'), [request('kim', 'May I merge?', { blocking: { proof: 'said' } })], {
        blocking: true,
        stale: true,
      }),
    ],
    notSure: [entryOf(other, [request('kim', 'Odd.')])],
    toReview: reviewItems(other),
    waiting: sentRequestItems(other),
    promised: promiseItems(other),
  });
  expect(standUpText(report, NOW)).toMatchInlineSnapshot(`
    "Pull requests, 10 September

    Awaiting my response (4)
    - app: Drop v1 (as of an earlier scan) https://github.com/sample/app/pull/2
      - kim, blocked by me, 2h: May I merge?
    - app: Cache totals https://github.com/sample/app/pull/1
      - kim, 2h: Suggested edit to cart.ts — 2 times; lines 4, 9
      - alex, 2h: Why \`Map\`?

    To review (1)
    - app: Add refunds (by alex, required, 5h) https://github.com/sample/app/pull/3

    Waiting on others (1)
    - app: Add refunds https://github.com/sample/app/pull/3
      - on kim and alex, 1d: Is the index live?

    I promised (1)
    - app: Add refunds https://github.com/sample/app/pull/3
      - to alex, 2d: I will add a test.

    Not listed: 1 comment that may be for me."
  `);
});

it('lets no title or comment notify, style, link or leak where it is pasted', () => {
  const hostile = '# @here <!channel> <img src=x> ![a](https://example.com) *b* _c_ ~~d~~ \\`<i>`';
  const words = `Is ghp_${'aB3dE6gH9'.repeat(4)} live?`;
  const pull = { ...pullOf(1, hostile), url: 'https://example.com/pull/1' };
  const text = standUpText(
    reportOf({ awaiting: [entryOf(pull, [request('kim', hostile), request('kim', words)])] }),
    NOW,
  );
  const tags = new MarkdownIt({ html: true }).render(text).match(/(?<=<)\w+/g);
  expect(new Set(tags)).toEqual(new Set(['p', 'ul', 'li', 'code']));
  expect(text).not.toMatch(/@here|<!|ghp_a|example\.com\/pull/);
});

it('says that nothing awaits only after a complete scan', async () => {
  const github = new GitHubSimulator();
  await start(github);
  const repository = github.repository('other/lost');
  await setUp(github);
  const text = async (now = NOW) => standUpOf(await readSnapshot(), now);
  await scanned();
  expect(await text()).toBe('Pull requests, 10 September\n\nNothing awaits my response.');
  expect(await text(NOW + DAY)).toMatch(/September\n\nThere is no recent scan[^\n]*$/);
  repository.private = true;
  await scanned();
  expect(await text()).toMatch(/September\n\nThe last scan was incomplete[^\n]*$/);
});

it.each([
  [`Why? (re: “${'It is slow. '.repeat(20)}”)`, /It is[^”]*…”\)$/],
  [`${'Why is it slow? '.repeat(6)}(re: “Yes, we measured it on the staging copy.”)`, /slow\?$/],
])('leaves no note open where it cuts %j', (words, ending) => {
  const report = reportOf({ awaiting: [entryOf(pullOf(1, 'Cache totals'), [request('kim', words)])] });
  expect(standUpText(report, NOW)).toMatch(ending);
});

it('gives no all clear while a reply has failed', async () => {
  const github = new GitHubSimulator();
  await start(github);
  github.repository('sample/app');
  await setUp(github);
  await scanned();
  const replies = [{ key: 'gone', state: 'failed', message: { typed: 'Done.', body: 'Done.' }, at: NOW }];
  expect(standUpOf({ ...(await readSnapshot()), replies }, NOW)).toMatch(/September\n\n1 reply of mine may not[^\n]*$/);
});
