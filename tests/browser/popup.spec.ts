import { PINNED } from '@/tests/support/pinned';
import { connect, openSection, readReport, saveRepositories } from '@/tools/driver/radar';
import { expect, itemsIn, test } from './support/radar';

test('lists the hard cases where they belong', async ({ github, radar }) => {
  const now = Math.floor(Date.now() / 1000) * 1000;
  await (await radar.worker()).evaluate((instant) => Object.assign(Date, { now: () => instant }), now);
  for (const [index, [, , arrange]] of PINNED.entries()) arrange(github, `sample/case-${index}`, now);
  await radar.setUp();

  const popup = await radar.openPopup();
  await expect(popup.locator('main')).toHaveAttribute('aria-busy', 'false');
  const items = await itemsIn(popup);
  const older = (await readReport(popup)).groups.find(({ heading }) => heading === 'Older pull requests').pulls[0].url;
  const placeOf = (url) => {
    const item = items.find(({ pull }) => pull === url);
    return url === older ? 'older' : !item ? 'nowhere' : item.high ? 'blocking' : 'normal';
  };
  expect(PINNED.map(([name], index) => [name, placeOf(`https://github.com/sample/case-${index}/pull/1`)])).toEqual(
    PINNED.map(([name, place]) => [name, place]),
  );
});

test('shows a scan in progress, runs one at a time, and says nothing is clear until it ends', async ({
  github,
  radar,
}) => {
  for (let n = 0; n < 25; n++) github.pull('sample/app', { author: 'kim' });
  let release = () => {};
  const held = new Promise((resolve) => {
    release = resolve;
  });
  github.intercept = ({ name, fullPulls }) => (name === 'Conversations' && fullPulls < 20 ? held : undefined);
  await connect(radar.settings, { token: github.token('you').value });
  await saveRepositories(radar.settings, ['sample/app']);
  await expect(radar.settings.getByText('Read 20 of 25 pull requests…')).toBeVisible();

  const popup = await radar.openPopup();
  await expect(popup.getByRole('heading', { name: 'Scanning…' })).toBeVisible();
  await expect(popup.getByText('No complete scan yet')).toBeVisible();
  await popup.evaluate(() => chrome.runtime.sendMessage({ type: 'scan' }));
  expect(github.requests.filter(({ name }) => name === 'OpenPulls')).toHaveLength(1);
  expect(await radar.badge()).toBe('…');

  release();
  await expect(popup.getByText('No human PR feedback awaiting your response.')).toBeVisible();
});

test('counts as delivered only what was on screen', async ({ github, radar }) => {
  for (let n = 0; n < 30; n++) github.pull('sample/app', { author: 'you' }).comment('kim', `Why number ${n}?`);
  await radar.setUp();
  await radar.openPopup();
  await expect(async () => {
    const popup = await radar.openPopup();
    const label = await popup.getByRole('button', { name: /^New/ }).textContent();
    await popup.close();
    expect(label).toMatch(/^New 2\d$/);
  }).toPass();
  expect(await radar.badge()).toBe('30');

  const popup = await radar.openPopup();
  for (let n = 0; n < 30; n++) await popup.keyboard.press('j');
  await expect(popup.locator('.item')).toHaveCount(30);
  await expect(popup.locator('.item').last()).toBeFocused();
  await expect(popup.locator('.item').last()).toBeInViewport();
});

test('keeps review requests beside the report, and text as text', async ({ github, radar }) => {
  const title = '<img src=x onerror=alert(1)> [x](javascript:alert(1))';
  github.pull('sample/app', { author: 'you', title }).comment('kim', 'Why `<script>alert(1)</script>`?');
  github.pull('sample/app', { author: 'kim', title: 'Upgrade the image' }).requestReview('you');
  await radar.setUp();

  const popup = await radar.openPopup();
  await expect(popup.getByRole('link', { name: title })).toBeVisible();
  expect(await itemsIn(popup)).toMatchObject([{ words: 'Why <script>alert(1)</script>?' }]);
  await expect(popup.locator('main img, main script')).toHaveCount(0);
  await popup.getByRole('button', { name: 'To review 1' }).click();
  await expect(popup.getByRole('link', { name: 'Upgrade the image' })).toBeVisible();
  expect(await radar.badge()).toBe('1');
});

test('follows the settings for people, window and interval', async ({ github, radar }) => {
  const { settings } = radar;
  github.pull('sample/app', { author: 'you' }).comment('ci-li', 'Why?');
  const createdAt = Date.now() - 10 * 86_400_000;
  github.pull('sample/app', { author: 'you', createdAt }).comment('kim', 'When?', { createdAt });
  await radar.setUp();
  expect(await radar.badge()).toBe('');

  await openSection(settings, 'people');
  await settings.getByRole('button', { name: 'ci-li is a person' }).click();
  await expect.poll(radar.badge).toBe('1');
  await openSection(settings, 'scans');
  await settings.getByLabel('Pull requests opened').selectOption('In the last 14 days');
  await expect.poll(radar.badge).toBe('2');
  await openSection(settings, 'people');
  await settings.getByLabel('Ignore an account as automation').selectOption({ label: 'kim (github.com)' });
  await settings.getByRole('button', { name: 'Ignore', exact: true }).click();
  await expect.poll(radar.badge).toBe('1');
  await openSection(settings, 'scans');
  await settings.getByLabel('Scan every').selectOption('10 minutes');
  await expect.poll(() => settings.evaluate(() => chrome.alarms.get('scan'))).toMatchObject({ periodInMinutes: 10 });
});

test('paints the badge while a send holds its lock', async ({ github, radar }) => {
  github.pull('sample/app', { author: 'you' }).comment('kim', 'Could you add a test?');
  await radar.setUp();
  await expect.poll(radar.badge).toBe('1');
  await radar.settings.evaluate(
    () => new Promise((granted) => navigator.locks.request('send', () => new Promise(() => granted(true)))),
  );
  const popup = await radar.openPopup();
  await popup.locator('a.item').focus();
  await popup.keyboard.press('e');
  await expect.poll(radar.badge).toBe('');
});

test('with many pull requests, counts nothing before it has read them all', async ({ github, radar }) => {
  for (let n = 0; n < 110; n++)
    github
      .pull('sample/app', { author: 'you' })
      .comment('kim', `Why number ${n}?`, { createdAt: Date.now() - (200 - n) * 60_000 });
  await radar.setUp();
  await expect.poll(radar.badge).toBe('110');

  const popup = await radar.context.newPage();
  await popup.addInitScript(() => {
    window.shown = new Set();
    new MutationObserver(() => {
      const [count, first] = ['.view .total', '.quote'].map((each) => document.querySelector(each)?.textContent);
      if (count) window.shown.add(`${count} ${first}`);
    }).observe(document, { childList: true, subtree: true, characterData: true });
  });
  await popup.goto(new URL('popup.html', radar.settings.url()).href);
  await expect.poll(() => popup.evaluate(() => [...window.shown])).toEqual(['… Why number 0?', '110 Why number 0?']);
  expect(await itemsIn(popup)).toHaveLength(110);
});
