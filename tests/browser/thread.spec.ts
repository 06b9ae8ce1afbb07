import { expect, test } from './support/radar';
import { expectAccessible } from './support/screens';

const BEFORE = 'function total(cart) {\n  var sum = 0;\n  return sum;\n}\n';
const AFTER = 'function total(cart) {\n  // <b>cached</b>\n  let sum = cart.base;\n  return sum;\n}\n';
const FILLER = 'The rest reads well, and the names are clear. '.repeat(7);
const hoursAgo = (hours) => ({ createdAt: Date.now() - hours * 3_600_000 });
const overflowing = () =>
  [...document.querySelectorAll('body, .pane-body, .thread, .thread *')]
    .filter((each) => !each.matches('table') && each.clientWidth && each.scrollWidth > each.clientWidth + 1)
    .map((each) => each.outerHTML.slice(0, 80));

test('a thread shows its code, its suggested edit and its asking sentence, and pictures on a click', async ({
  github,
  network,
  radar,
}) => {
  const requests = [];
  network.services.push({
    hosts: ['pictures.test'],
    handle({ url, headers }) {
      requests.push([url.pathname, headers.referer]);
      const body = '<svg xmlns="http://www.w3.org/2000/svg" width="900" height="90"><circle r="80" fill="teal"/></svg>';
      return url.pathname === '/a.svg' ? { headers: { 'content-type': 'image/svg+xml' }, body } : { status: 404 };
    },
  });
  const pull = github.pull('sample/app', { author: 'you' });
  const body = [
    `${FILLER}Could you make **\`sum\` a** constant?`,
    '```suggestion\n  const sum = cart.base;\n```',
    '<img width="900" alt="chart" src="https://pictures.test/a.svg"> ![gone](https://pictures.test/b.png)',
    '```python\nreturn None\n```',
  ].join('\n\n');
  const place = { line: 3, before: BEFORE, after: AFTER };
  pull.thread('kim', body, { path: 'src/cart.js', place, ...hoursAgo(3) }).outdated = true;
  await radar.setUp();
  const inbox = await radar.openDashboard();
  await inbox.setViewportSize({ width: 1440, height: 900 });
  const thread = inbox.locator('.thread');

  await expect(thread.getByRole('heading')).toHaveText('src/cart.js:3 Outdated');
  await expect(thread.locator('.thread-code del')).toHaveText('var sum = 0;');
  await expect(thread.locator('.thread-code ins.commented[data-number="3"]')).toHaveText('let sum = cart.base;');
  await expect(thread.locator('.thread-code [data-kind="comment"]')).toHaveText('// <b>cached</b>');
  await expect(thread.locator('.suggested-edit .changed')).toHaveText(['let', 'const']);
  await expect(thread.locator('.markdown > .code [data-kind="keyword"]')).toHaveText('return');
  expect((await thread.locator('mark').allTextContents()).join('')).toContain('Could you make sum a constant?');
  await expect(thread.locator('img, b')).toHaveCount(0);
  await expectAccessible(inbox, 'thread');

  expect(requests).toEqual([]);
  await thread.getByRole('button', { name: 'Image: chart Load from pictures.test' }).click();
  await expect(thread.getByRole('img', { name: 'Image: chart' })).toBeVisible();
  await thread.getByRole('button', { name: /Image: gone/ }).click();
  await expect(thread.getByRole('alert').getByRole('link')).toHaveAttribute('href', 'https://pictures.test/b.png');
  expect(requests).toEqual([
    ['/a.svg', undefined],
    ['/b.png', undefined],
  ]);
  await expectAccessible(inbox, 'thread-pictures');
});

test('a long thread opens at its asking sentence, and nothing in it is cut off at 420 pixels', async ({
  github,
  radar,
}) => {
  const pull = github.pull('sample/app', { author: 'you' });
  const path = `src/${'deep_folder/'.repeat(8)}${'long_name_'.repeat(8)}.js`;
  const thread = pull.thread('kim', 'هذا السطر طويل جدا، انظر `total()` هنا.', {
    path,
    place: { line: 1, after: `const a = '${'x'.repeat(3000)}';\n` },
    ...hoursAgo(9),
  });
  pull.reply(
    thread,
    'you',
    `| ${'heading | '.repeat(14)}\n|${' - |'.repeat(14)}\n| ${'cell | '.repeat(14)}`,
    hoursAgo(8),
  );
  pull.reply(thread, 'you', `Done. ${'y'.repeat(400)}\n\n\`\`\`\n${'log line\n'.repeat(1000)}\`\`\``, hoursAgo(7));
  const steps = Array.from({ length: 1000 }, (_, step) => `Step ${step} ran.`).join('\n');
  pull.reply(thread, 'kim', `${steps}\n\nCould you add a test for this?`, hoursAgo(6));
  await radar.setUp();
  const inbox = await radar.openDashboard();
  await inbox.setViewportSize({ width: 420, height: 800 });
  await inbox.reload();
  await inbox.locator('.item').click();

  await expect(inbox.locator('mark', { hasText: 'Could you add a test' })).toBeInViewport();
  expect(await inbox.evaluate(overflowing)).toEqual([]);
  await inbox.locator('.thread-heading').scrollIntoViewIfNeeded();
  await expectAccessible(inbox, 'thread-narrow', '.thread-heading, .thread-code');
});

test('the end of a long thread stays above a growing reply box, and its code is a click away', async ({
  github,
  radar,
}) => {
  const pull = github.pull('sample/app', { author: 'you' });
  const call = `\t\t\treturn check(${'anotherArgument, '.repeat(9)}last)`;
  const place = { line: 3, after: `\t\tif ready {\n\t\t\tcount++\n${call}\n\t\t}\n` };
  const thread = pull.thread('kim', 'Why so many?', { path: 'probe.go', place, ...hoursAgo(9) });
  for (const hours of [8, 7, 6, 5, 4, 3]) pull.reply(thread, hours % 2 ? 'you' : 'kim', FILLER, hoursAgo(hours));
  pull.reply(thread, 'kim', 'Could you add a test for this?', hoursAgo(2));
  await radar.setUp();
  const inbox = await radar.openDashboard();
  const asking = inbox.locator('mark', { hasText: 'Could you add a test' });
  const pinned = inbox.getByRole('button', { name: /^return check.*Show the code$/ });
  await expect(pinned).toBeInViewport();

  await inbox.keyboard.press('r');
  await inbox.getByRole('textbox', { name: 'Your reply' }).fill('A line.\n'.repeat(8));
  await expectAccessible(inbox, 'thread-long');
  await expect(asking).toBeInViewport({ ratio: 1 });
  await inbox.setViewportSize({ width: 420, height: 720 });
  await expect(pinned).toBeInViewport();
  await expectAccessible(inbox, 'thread-long-narrow');

  await pinned.click();
  await expect(inbox.locator('.commented')).toBeInViewport();
  await expect(pinned).toHaveCount(0);
  expect(await inbox.locator('.code-line').first().textContent()).toBe('if ready {');
  await expectAccessible(inbox, 'thread-wrapped');
});

test('a review request shows what people have said, and the threads that are open', async ({ github, radar }) => {
  const pull = github.pull('sample/app', { author: 'alex' });
  pull.comment(github.user('sample-ci[bot]', { type: 'Bot' }), 'Coverage rose.', hoursAgo(9));
  pull.review('kim', 'CHANGES_REQUESTED', 'The sum is wrong.', hoursAgo(8));
  pull.thread('kim', 'Off by one.', { path: 'src/cart.js', place: { line: 3, after: AFTER }, ...hoursAgo(8) });
  pull.thread('kim', 'A typo.', hoursAgo(8)).resolved = true;
  pull.requestReview('you');
  await radar.setUp();
  const inbox = await radar.openDashboard();
  await inbox.getByRole('button', { name: /To review/ }).click();

  await expect(inbox.locator('.comment')).toHaveText([/kim requested changes.*The sum is wrong/]);
  await expect(inbox.locator('.open-threads li')).toHaveText([/src\/cart\.js:3.*kim · 1 comment/]);
  await expectAccessible(inbox, 'thread-review', '.pane');
});

test.describe('with the clock held', () => {
  test.use({ ownBrowser: true });

  test('code is read only where the user stops, keeps its place, and can be tried again', async ({ forges, radar }) => {
    const { gitlab } = forges;
    const place = { line: 6, after: AFTER.repeat(3) };
    for (const [index, path] of ['a.js', 'b.js', 'c.js'].entries())
      gitlab
        .pull('sample/infra', { author: 'you' })
        .thread('kim', 'Why twice?', { path, place, at: hoursAgo(9 - index).createdAt });
    await radar.add({ forge: 'gitlab', token: gitlab.token('you').value }, 'gitlab.com', ['sample/infra']);
    const restore = gitlab.failRead('sample/infra', 'c.js');
    await radar.context.clock.install();
    await radar.context.clock.pauseAt(Date.now() + 60_000);
    const inbox = await radar.openDashboard();
    const untilShown = (locator, stepMs) =>
      expect.poll(() => inbox.clock.runFor(stepMs).then(() => locator.isVisible()), { intervals: [20] }).toBe(true);

    for (const path of ['a.js', 'b.js', 'c.js']) {
      await untilShown(inbox.getByRole('heading', { name: `${path}:6` }), 20);
      await inbox.clock.runFor(100);
      if (path !== 'c.js') await inbox.keyboard.press('j');
    }
    const whileLoading = await inbox.locator('.comment').boundingBox();
    if (process.env.SCREENSHOTS) await inbox.screenshot({ path: `${process.env.SCREENSHOTS}/thread-loading.png` });
    await inbox.clock.resume();
    const retry = inbox.locator('.thread-code').getByRole('button', { name: 'Try again' });
    await expect(retry).toBeVisible();
    expect(await inbox.locator('.comment').boundingBox()).toEqual(whileLoading);
    await expectAccessible(inbox, 'thread-failed');

    restore();
    await retry.click();
    await expect(inbox.locator('.commented')).toHaveText('function total(cart) {');
    expect(await inbox.locator('.comment').boundingBox()).toEqual(whileLoading);
    const files = gitlab.requests.flatMap(({ url }) => /files\/(\w\.js)/.exec(url.pathname)?.[1] ?? []);
    expect([...new Set(files)]).toEqual(['c.js']);
  });
});
