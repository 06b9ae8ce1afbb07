import { readFileSync } from 'node:fs';
import { readReport } from '@/tools/driver/radar';
import { MODEL_KEYS } from '@/tools/simulators/models';
import { addRefundsIssue, answerTo } from '@/tools/simulators/sample-review';
import { controlsOf, FIREFOX_BUILD, firefoxManifest, test } from './support/firefox';
import { expect } from './support/radar';
import { WIDE } from './support/wide';

test('web-ext lint finds no error, and the manifest declares the data that the manual explains', WIDE, async () => {
  const { default: webExt } = await import('web-ext');
  // Unlike the command, the function does not look for updates.
  const { errors, warnings } = await webExt.cmd.lint(
    { sourceDir: FIREFOX_BUILD, output: 'none' },
    { shouldExitProgram: false },
  );
  expect(errors).toEqual([]);
  // The first is in Preact and onnxruntime, and the second is about Android, which the manifest does not offer.
  const expected = ['UNSAFE_VAR_ASSIGNMENT', 'KEY_FIREFOX_ANDROID_UNSUPPORTED_BY_MIN_VERSION'];
  // The MCP SDK's schema library tries once whether it may compile code, and does without.
  expect(warnings.filter(({ code }) => !expected.includes(code))).toMatchObject([
    { code: 'DANGEROUS_EVAL', file: expect.stringMatching(/^chunks\/trackers-/) },
  ]);

  const explained = [...readFileSync('docs/firefox.md', 'utf8').matchAll(/^\| `(\w+)` \|/gm)].map(([, name]) => name);
  expect(firefoxManifest().browser_specific_settings.gecko.data_collection_permissions).toEqual({
    required: explained,
  });
});

test('in Firefox: set-up, scan, popup, badge and highlight', async ({
  forges: { github, gitlab },
  models,
  trackers: { linear },
  firefox,
}) => {
  const { settings } = firefox;
  const pull = github.pull('sample/shop', { author: 'you', title: 'Cache order totals' });
  const thread = pull.thread('kim', 'What clears this cache?');
  pull.pushFiles({ 'src/totals.ts': 'try { total(); } catch {}' });
  const request = gitlab.pull('sample/api', { author: 'you', title: 'Retry failed payments' });
  request.thread('kim', "How often does it retry? I can't finish my review until you confirm.", { path: 'pay.ts' });
  const marksOn = (page) => page.$$eval('[data-pr-feedback-radar]', (marks) => marks.map((each) => each.textContent));

  async function add(form, forge, repository) {
    await form.fill('Token', forge.token('you').value);
    await form.press('Connect');
    const site = controlsOf(settings, forge.hosts[0]);
    await site.fill('Add repositories', repository);
    await site.press('Save and scan');
  }

  await test.step('set up through the form', async () => {
    await add(controlsOf(settings, 'Connect an account'), github, 'sample/shop');
    await settings.waitForSelector('a::-p-text(Open the inbox)');
    await expect.poll(firefox.badge).toBe('1');
  });

  await test.step('the popup and the dashboard list it, and its debt is checked', async () => {
    const popup = await firefox.openOwn('popup');
    await popup.waitForSelector('.item');
    const item = { words: 'What clears this cache?', url: `${pull.url}#discussion_r${thread.comments[0].number}` };
    expect((await readReport(popup)).groups).toMatchObject([{ pulls: [{ title: pull.title, items: [item] }] }]);
    await popup.close();
    const dashboard = await firefox.openOwn('dashboard');
    await dashboard.waitForSelector(`::-p-text(${pull.title})`);
    await dashboard.evaluate((url) => location.assign(`#${new URLSearchParams({ debt: url })}`), pull.url);
    await dashboard.waitForSelector('::-p-text(empty-catch-block)');
    await dashboard.close();
  });

  await test.step('it is reviewed, with a tracker', async () => {
    const { parent } = await addRefundsIssue(linear);
    github.commit('sample/shop', { 'orchestra-config.json': '{"issue_tracker": "linear"}' });
    models.answer = answerTo;
    await settings.bringToFront();
    await settings.evaluate(() => location.assign('#model'));
    await settings.waitForSelector('[href="#model"][aria-current]');
    const model = controlsOf(settings, 'Model');
    await model.press('Set up');
    await model.fill('API key', MODEL_KEYS.anthropic);
    await model.press('Save');
    await settings.waitForSelector('::-p-text(Send a test)');

    const dashboard = await firefox.openOwn('dashboard');
    await dashboard.evaluate((url) => location.assign(`#${new URLSearchParams({ review: url })}`), pull.url);
    const page = controlsOf(dashboard);
    await page.fill('Key', linear.settings.key);
    await page.press('Save');
    await page.fill('Parent issue in Linear', parent);
    await page.press('Start the review');
    await dashboard.waitForSelector(`::-p-text(Post the hand-off on ${parent})`);
    expect(await dashboard.$eval('.result-banner h3', ({ textContent }) => textContent)).toBe('No changes required');
    await dashboard.close();
  });

  await test.step('its page marks it, until the user replies', async () => {
    const page = await firefox.open(pull.url);
    await expect.poll(() => marksOn(page)).toEqual([expect.stringContaining('What clears this cache?')]);
    await page.locator('pr-feedback-radar-stepper >>> .count').click();
    await expect
      .poll(() => page.$eval('pr-feedback-radar-stepper >>> ol', (list) => list.textContent))
      .toContain('kim asks for your answer');
    await page.type('[aria-label=Reply]', 'The refund handler does.');
    await page.click('button::-p-text(Send reply)');
    await expect.poll(() => marksOn(page)).toEqual([]);
    await expect.poll(firefox.badge).toBe('');
    await page.close();
  });

  await test.step('a host that needs a permission is scanned and marked too', async () => {
    await settings.bringToFront();
    await settings.evaluate(() => location.assign('#accounts'));
    await settings.waitForSelector('[href="#accounts"][aria-current]');
    await controlsOf(settings).press('+ Add an account');
    const form = controlsOf(settings, 'Add an account');
    await form.choose('GitLab');
    await add(form, gitlab, 'sample/api');
    await expect.poll(firefox.badge).toBe('1');
    const [red] = await settings.evaluate(() => browser.action.getBadgeBackgroundColor({}));
    expect(red).toBeGreaterThan(200);
    const page = await firefox.open(request.url);
    await expect.poll(() => marksOn(page)).toEqual([expect.stringContaining('How often does it retry?')]);
  });

  expect([...github.requests, ...gitlab.requests].filter(({ isWrite, headers }) => isWrite || headers.cookie)).toEqual(
    [],
  );
});
