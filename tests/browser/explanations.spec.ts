import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { openSection } from '@/tools/driver/radar';
import { expect, itemsIn, marksOn, test } from './support/radar';
import { expectAccessible } from './support/screens';

const rowOf = (page, text) => page.locator('.comment', { hasText: text });

test('any comment says why it is listed or not, and the conversation can be copied as a case', async ({
  github,
  radar,
}, testInfo) => {
  const pull = github.pull('sample/app', { author: 'you', title: 'Secret <img src=x> project' });
  pull.comment('kim', 'Is <b>this</b> flagged? ![x](https://github.com/sample/pixel.png)');
  const thread = pull.thread('kim', 'Why twice?');
  pull.reply(thread, 'you', 'For retries.');
  pull.thread('kim', 'nit: a shorter name.');
  pull.comment('kim', '@alex is the schema final?');
  pull.comment('sample-ci', '<!-- conflicts -->\nPlease rebase.');
  await radar.setUp();

  const popup = await radar.openPopup();
  await popup.locator('.item').hover();
  const [page] = await Promise.all([
    radar.context.waitForEvent('page'),
    popup.getByRole('button', { name: 'Why listed?' }).click(),
  ]);
  await expect(rowOf(page, 'Is <b>this</b> flagged?')).toContainText('Awaits you kim asks for your answer');
  await expect(rowOf(page, 'Why twice?')).toContainText('Closed by your reply');
  await expect(rowOf(page, 'nit:')).toContainText('Optional');
  await expect(rowOf(page, 'schema')).toContainText('aimed at somebody else');
  await expect(rowOf(page, 'rebase')).toContainText('Automation');
  await expect(page.locator('main img, main b')).toHaveCount(0);

  await page.getByRole('button', { name: 'Copy as a test case' }).click();
  await expect(page.getByRole('dialog')).toContainText('Copied as a test case');
  await expectAccessible(page, 'test-case');
  await page.getByRole('button', { name: 'Close' }).click();
  await radar.settings.bringToFront();
  const field = radar.settings.getByLabel('Add repositories');
  await field.press('ControlOrMeta+V');
  const copied = await field.inputValue();
  expect(copied).not.toMatch(/kim|alex|Secret|sample\/app/);
  writeFileSync(testInfo.outputPath('case.jsonl'), copied);
  const printed = execFileSync(process.execPath, [
    '--import',
    'tsx',
    'scripts/evaluate.ts',
    '--classifier=ngram',
    testInfo.outputPath('case.jsonl'),
  ]);
  expect(JSON.parse(printed)).toMatchObject(JSON.parse(copied).expected[0]);

  pull.reply(thread, 'kim', 'How many retries?');
  await radar.scan();
  await expect(rowOf(page, 'How many retries?')).toContainText('Awaits you');

  pull.reply(thread, 'you', 'Let me check and get back to you.');
  pull.thread('kim', 'Thanks for the quick change. Could you add a test for the empty cart?');
  await radar.scan();
  await expect(rowOf(page, 'Let me check')).toContainText('Not an answer');
  await expect(rowOf(page, 'empty cart')).toContainText('The sentence: “Could you add a test for the empty cart?”');
  await rowOf(page, 'empty cart').scrollIntoViewIfNeeded();
  await expectAccessible(page, 'explain-reasons');
});

test('a pasted link finds its comment, or says why it cannot', async ({ github, radar }) => {
  const dashboard = await radar.openDashboard('#explain=');
  await expect(dashboard.getByText('No pull request has been read yet')).toBeVisible();

  const pull = github.pull('sample/app', { author: 'kim' });
  pull.comment('alex', 'Thanks!');
  pull.comment('alex', 'cc @you');
  await radar.setUp();
  const search = dashboard.getByRole('searchbox');
  await search.fill(pull.url);
  await search.fill(` ${await rowOf(dashboard, 'cc @you').getByRole('link').getAttribute('href')} `);
  await expect(dashboard.locator('.comment[aria-current="true"]')).toContainText('It mentions you, but asks nothing');

  await search.fill(`<${pull.url}#issuecomment-99999>`);
  await expect(dashboard.getByRole('alert')).toContainText('That comment is not here');

  await search.fill('https://github.com/sample/other/pull/9');
  await expect(dashboard.getByRole('alert')).toContainText('sample/other#9 does not exist, or the token cannot see it');
  await expectAccessible(dashboard, 'explain-unread');
});

test('says truly why a merged, an unscanned and an unreadable pull request is not listed', async ({
  github,
  radar,
}) => {
  const quiet = github.pull('sample/app', { author: 'you' });
  await radar.setUp();
  const merged = github.pull('sample/app', { author: 'you' });
  merged.comment('kim', 'When?');
  await expect(marksOn(await radar.open(merged.url))).toHaveCount(1);
  merged.merge();
  const dashboard = await radar.openDashboard('#explain=');
  const search = dashboard.getByRole('searchbox');
  await search.fill(merged.url.replace('https://', ''));
  await expect(dashboard.getByRole('heading', { name: 'That pull request is no longer open' })).toBeVisible();

  const unscanned = github.pull('sample/app', { author: 'you' });
  unscanned.comment('kim', 'Why?');
  await search.fill(unscanned.url);
  await expect(dashboard.getByRole('alert')).toContainText('No scan has read this pull request yet');
  await expect(rowOf(dashboard, 'Why?')).toContainText('Awaits you');
  await expectAccessible(dashboard, 'explain-unscanned');

  github.tokens.length = 0;
  quiet.comment('kim', 'Why?');
  await radar.scan();
  await search.fill(quiet.url);
  await expect(dashboard.getByRole('alert')).toHaveText([/does not accept the token/]);
  await expect(dashboard.getByRole('main')).toContainText('Anything newer is missing');
  await expect(dashboard.getByRole('main')).not.toContainText('no comments');
  await expectAccessible(dashboard, 'explain-failing');
});

test('"Why not listed?" opens on the pull request in front, and says if it is out of scope', async ({
  github,
  radar,
}) => {
  github.pull('sample/app', { author: 'you' });
  const elsewhere = github.pull('sample/other', { author: 'you' });
  elsewhere.comment('kim', 'Why?');
  await radar.setUp(['sample/app']);
  const popup = await radar.openPopup();
  const inFront = await radar.open(elsewhere.url);
  await expect(marksOn(inFront)).toHaveCount(1);

  const opened = radar.context.waitForEvent('page');
  await popup.getByRole('button', { name: 'Why not listed?' }).dispatchEvent('click');
  await expect((await opened).getByRole('alert')).toContainText('Its repository is not among those that are scanned');
});

test('what is in doubt or cannot be read stands beside the report, off the badge', async ({ github, radar }) => {
  const pull = github.pull('sample/app', { author: 'you' });
  pull.comment('kim', 'შერწყმის შემდეგ გვერდი არ იხსნება.');
  await radar.setUp();
  const popup = await radar.openPopup();
  await expect(popup.getByText('1 comment that the radar is not sure about')).toBeVisible();
  await popup.getByRole('button', { name: 'Not sure 1' }).click();
  await popup.keyboard.press('j');
  await expect(popup.getByRole('region', { name: 'Not sure' })).toContainText(/გვერდი.*cannot read enough/);
  expect(await radar.badge()).toBe('');

  pull.comment('alex', 'Bitte noch einen Test ergänzen.');
  await radar.scan();
  await popup.getByRole('button', { name: 'Awaiting 1' }).click();
  await expect.poll(() => itemsIn(popup)).toMatchObject([{ words: 'Bitte noch einen Test ergänzen.' }]);
  expect(await radar.badge()).toBe('1');
});

test('a nickname makes a request yours as soon as it is saved', async ({ github, radar }) => {
  github.pull('sample/app', { author: 'kim' }).comment('kim', 'Sammy, can you confirm?');
  await radar.setUp();
  expect(await radar.badge()).toBe('');

  await openSection(radar.settings, 'people');
  const names = radar.settings.getByLabel('Other names that people call you');
  await names.fill('Sammy, 7');
  await names.press('Enter');
  await expect(radar.settings.getByRole('alert')).toContainText('“7” is not a valid name');
  await names.fill(' sammy ,, Chief ');
  await names.press('Enter');
  await expect.poll(radar.badge).toBe('1');
  expect(await itemsIn(await radar.openPopup())).toMatchObject([{ why: expect.stringContaining('kim names you') }]);
  await radar.settings.reload();
  await expect(names).toHaveValue('sammy, Chief');
});

test('explains a promise and a sent request, and Escape leads back to the same place', async ({ github, radar }) => {
  const pull = github.pull('sample/app', { author: 'you' });
  pull.reply(pull.thread('kim', 'Could you add a test?'), 'you', 'I will add a test tomorrow.');
  pull.comment('you', '@alex could you check the migration?');
  await radar.setUp();
  const page = await radar.openDashboard('#inbox=promised');
  await page.setViewportSize({ width: 1440, height: 900 });
  const current = page.locator('.report [aria-current="true"]');
  await expect(current).toContainText('I will add a test');
  await page.keyboard.press('w');
  await expect(rowOf(page, 'I will add a test').locator('.answer')).toContainText(/promise/i);
  await expect(rowOf(page, 'check the migration').locator('.answer')).toContainText('nobody has answered');
  await expectAccessible(page, 'explain-own');

  await page.getByRole('searchbox').press('Escape');
  await page.getByRole('searchbox').blur();
  await expect(page).toHaveURL(/#explain=/);
  await page.keyboard.press('Escape');
  await expect(current).toContainText('I will add a test');
  await expect(current).toBeFocused();
});
