import { readFileSync } from 'node:fs';
import { hasSharedData, NEEDS_SHARED_DATA, shared } from '../support/shared';
import { expect, marksOn, test } from './support/radar';

test('steps through the marks, and drops one when its thread is resolved', async ({ github, radar }) => {
  const pull = github.pull('sample/app', { author: 'you' });
  pull.thread('kim', 'Why first?', { createdAt: Date.now() - 9000 });
  for (let n = 0; n < 20; n++) pull.comment('alex', `Build ${n} went through.`, { createdAt: Date.now() - 5000 });
  pull.review('kim', 'COMMENTED', 'Why last?');
  await radar.setUp();

  const page = await radar.open(pull.url);
  await expect(marksOn(page)).toHaveCount(2);
  await page.getByRole('button', { name: 'Previous request' }).click();
  await expect(page.getByText('2 of 2')).toBeVisible();
  await expect(page.getByText('Why last?')).toBeInViewport();
  await page.getByRole('button', { name: '2 awaiting you' }).click();
  await expect(page.getByText('Why first?')).toBeInViewport();
  await page.getByRole('button', { name: 'Next request' }).evaluate((button) => button.click());
  await expect(page.getByText('1 of 2')).toBeVisible();

  await page.getByRole('button', { name: 'Resolve conversation' }).click();
  await expect(page.getByRole('button', { name: '1 awaiting you' })).toBeVisible({ timeout: 6000 });
  await expect(marksOn(page)).toHaveText([/Why last\?/]);
});

test('follows in-page navigation, and reads a page that is out of scope without reporting it', async ({
  github,
  radar,
}) => {
  github.repository('sample/app');
  github.pull('other/app', { author: 'you', title: 'First' }).comment('kim', 'Why one?');
  github.pull('other/app', { author: 'you', title: 'Second' }).comment('kim', 'Why two?');
  await radar.setUp(['sample/app']);

  const page = await radar.open('https://github.com/other/app');
  await page.evaluate(() => Object.assign(window, { sameLoad: true }));
  await page.getByRole('link', { name: 'First' }).click();
  await expect(marksOn(page)).toHaveText([/Why one\?/]);
  await page.getByRole('link', { name: 'other/app' }).click();
  await expect(page.getByRole('button', { name: /awaiting you/ })).toHaveCount(0);
  await page.getByRole('link', { name: 'Second' }).click();
  await expect(marksOn(page)).toHaveText([/Why two\?/]);
  expect(await page.evaluate(() => window.sameLoad)).toBe(true);
  await radar.scan();
  expect(await radar.badge()).toBe('');
});

test('says when the marks may be out of date', async ({ github, radar }) => {
  const pull = github.pull('sample/app', { author: 'you' });
  pull.comment('kim', 'Why?');
  await radar.setUp();
  github.tokens.length = 0;
  const page = await radar.open(pull.url);
  await expect(page.getByText(/may be out of date.*does not accept the token/)).toBeVisible();
  await expect(marksOn(page)).toHaveCount(1);
});

test('links to a request that the page does not have', async ({ github, radar }) => {
  const pull = github.pull('sample/app', { author: 'you' });
  const { number } = pull.comment('kim', 'Why?');
  await radar.setUp();
  await radar.context.route(`${pull.url}/files`, (route) =>
    route.fulfill({ contentType: 'text/html', body: '<p>Unknown markup</p>' }),
  );
  const page = await radar.open(`${pull.url}/files`);
  await page.getByRole('button', { name: '1 awaiting you' }).click();
  await expect(page.getByRole('link', { name: /Not on this page/ })).toHaveAttribute(
    'href',
    `${pull.url}#issuecomment-${number}`,
  );
});

/** File, the comments that await on it, and a selector for each element that must be marked. */
const SAVED_PAGES = [
  [
    'github-conversation-2026-03.html',
    { thread: 2905216997, review: 3915165272, comment: 4023984839 },
    [
      '#review-thread-or-comment-id-1929566852 .js-resolvable-timeline-thread-container',
      '#pullrequestreview-3915165272 #pullrequestreview-3915165272',
      '#issuecomment-4023984839',
    ],
  ],
  [
    'github-overview-2026-11.html',
    { thread: 4512962375, comment: 6740599491 },
    ['article:has(#discussion_r4512962375)', 'article#issuecomment-6740599491'],
  ],
  [
    'github-files-classic-2021-12.html',
    { thread: 389399697 },
    ['.js-resolvable-timeline-thread-container:has(#r389399697)'],
  ],
  ['github-changes-2026-11.html', { thread: 1 }, ['[data-testid="review-thread"]:has(#r1)']],
  ['github-classic-fragments-2026.html', { thread: 3058344477 }, ['[data-hidden-comment-ids="3058344477"]']],
];

test(`marks the right elements of pages saved from GitHub (${NEEDS_SHARED_DATA})`, async ({ github, radar }) => {
  test.skip(!hasSharedData);
  github.repository('sample/app');
  await radar.setUp();
  for (const [file, { thread, review, comment }, selectors] of SAVED_PAGES) {
    const pull = github.pull('sample/app', { author: 'you' });
    pull.thread('kim', 'Why here?', { number: thread });
    if (review) pull.review('alex', 'COMMENTED', 'When does it ship?', { number: review });
    if (comment) pull.comment('robin', 'Who tests it?', { number: comment });
    const body = readFileSync(shared(`facts/pages/${file}`), 'utf8');
    await radar.context.route(pull.url, (route) => route.fulfill({ contentType: 'text/html', body }));

    const page = await radar.open(pull.url);
    await expect(marksOn(page), file).toHaveCount(selectors.length);
    for (const selector of selectors)
      await expect(page.locator(selector), file).toHaveAttribute('data-pr-feedback-radar');
    await page.close();
  }
});
