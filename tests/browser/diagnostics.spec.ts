import { readFileSync } from 'node:fs';
import { unreliable } from '@/tests/support/faults';
import { restoreDatabase } from '@/tests/support/stored';
import { addChannel } from '@/tools/driver/channels';
import { openSection } from '@/tools/driver/radar';
import { ChannelsSimulator, SECRETS } from '@/tools/simulators/channels';
import { openAsContentScript } from './support/content-script';
import { test as base, expect } from './support/radar';
import { expectAccessible } from './support/screens';
import { paste } from './support/services';

const COMMENT = 'Why is zebracrossing needed?';

const test = base.extend({
  server: ({ github }, use) => use(unreliable(github)),
  services: ({ server }, use) => use([server, new ChannelsSimulator()]),
});

const storedLog = (page) => page.evaluate(async () => JSON.stringify(await chrome.storage.local.get(null)));
/** Other tests fail on an uncaught error. These provoke them. */
const allowErrors = (radar) => radar.context.removeAllListeners('weberror');

/** Follows the link, and waits for the accounts to be checked. */
async function openDiagnostics(radar, from) {
  if (from === radar.settings) await openSection(from, 'data');
  const opened = radar.context.waitForEvent('page');
  await from.getByRole('link', { name: 'Copy diagnostics' }).first().click();
  const page = await opened;
  const text = page.getByLabel('What will be copied');
  await expect(text).toBeVisible();
  await expect(page.getByRole('status')).toBeEmpty();
  return { page, text: await text.inputValue() };
}

test('a planted token and comment are in neither the diagnostics nor the log', async ({ github, server, radar }) => {
  const { settings } = radar;
  const pull = github.pull('sample/app', { author: 'you' });
  pull.comment('kim', COMMENT);
  const token = github.token('you');
  await radar.setUp(undefined, token);
  const webhook = SECRETS['slack-webhook'];
  const row = await addChannel(radar, 'Slack webhook', 'hooks.slack.com', { 'Webhook address': webhook });
  await row.getByRole('button', { name: 'Send a test' }).click();
  allowErrors(radar);

  const echo = `${token.value} ${COMMENT}`;
  const worker = await radar.worker();
  await worker.evaluate((text) => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...details) {
      if (this.name !== 'verdicts') return put.apply(this, details);
      IDBObjectStore.prototype.put = put;
      return JSON.parse(text);
    };
  }, echo);
  await radar.scan();
  await worker.evaluate((text) => void Promise.reject(new RangeError(text)), echo);
  await settings.evaluate((text) => void setTimeout(() => null[text]), echo);
  await settings.getByRole('button', { name: 'Dismiss' }).click();
  const headers = { 'x-ratelimit-resource': echo, 'x-ratelimit-used': '7' };
  for (const reply of [{ body: echo }, { body: { data: { nodes: echo } } }, { status: 403, body: { message: echo } }]) {
    server.tamper = () => ({ ...reply, headers });
    await radar.scan();
  }
  // The worker stores its log in batches.
  await expect
    .poll(async () => (await settings.evaluate(() => chrome.storage.local.get('log'))).log)
    .toContainEqual(expect.objectContaining({ source: 'worker', event: expect.objectContaining({ status: 403 }) }));

  const { page, text } = await openDiagnostics(radar, settings);
  expect(text).toMatch(/worker .*SyntaxError.*\n(?: +at background\.js:\d+:\d+\n)+/);
  expect(text).toMatch(/worker RangeError/);
  expect(text).toMatch(/settings .*TypeError: Cannot read properties of null/);
  expect(text).toMatch(/worker github POST api\.github\.com \/graphql \w+ -> 403 \d+ ms x-ratelimit-used=7/);
  expect(text).toMatch(/channel POST hooks\.slack\.com webhook -> 200/);
  expect(text).toMatch(/identity +failed +forbidden/);
  const planted = [token.value.slice(0, 10), token.value.slice(-10), 'zebra', 'sample/app', webhook.split('/').at(-1)];
  for (const haystack of [text, await storedLog(page)])
    expect(planted.filter((each) => haystack.includes(each))).toEqual([]);

  await page.getByRole('button', { name: 'Copy diagnostics' }).click();
  await expect(page.getByRole('status')).toHaveText('Copied.');
  expect(await paste(page)).toContain(text);
  await expectAccessible(page, 'diagnostics');
  const { run } = await openAsContentScript(radar, pull.url);
  expect(await run(() => chrome.storage.local.get(null).catch(String))).toMatch(/not allowed/);

  await settings.bringToFront();
  await openSection(settings, 'data');
  await settings.getByRole('button', { name: /^Erase/ }).click();
  await settings
    .getByRole('dialog')
    .getByRole('button', { name: /^Erase/ })
    .click();
  await expect(settings.getByText('Everything has been erased.')).toBeVisible();
  expect((await openDiagnostics(radar, settings)).text).toMatch(/problems\nNone\s+## Requests\nNone/);
});

test('checks an account, and gives the fix for what fails', async ({ github, server, radar }) => {
  github.repository('sample/app', { protection: { approvals: 1 } });
  const pull = github.pull('sample/app', { author: 'you' });
  pull.pushFiles({ 'a.ts': 'a' });
  pull.review('kim', 'CHANGES_REQUESTED', COMMENT);
  await radar.setUp();
  const { settings } = radar;
  const check = settings.getByRole('button', { name: 'Check this account' });
  await check.click();
  await expect(settings.getByText('No problems found.')).toBeVisible();
  await expect(settings.getByRole('listitem').filter({ hasText: 'Read a file of sample/app#' })).toBeVisible();
  await expectAccessible(settings, 'account-check-passing');

  server.tamper = () => ({ status: 401, body: { message: 'Bad credentials' } });
  await check.click();
  await expect(settings.getByRole('listitem').filter({ hasText: 'Sign-in' })).toContainText('Create a new one');
  await expect(settings.getByText('Not connected:')).toBeVisible();
  await expectAccessible(settings, 'account-check-failing');
});

test('a screen that throws, and an action that rejects, leave a way on', async ({ github, radar }) => {
  github.pull('sample/app', { author: 'you' }).comment('kim', COMMENT);
  await radar.setUp();
  const { settings } = radar;
  const row = await addChannel(radar, 'Slack webhook', 'hooks.slack.com', {
    'Webhook address': SECRETS['slack-webhook'],
  });
  allowErrors(radar);
  const send = row.getByRole('button', { name: 'Send a test' });
  await send.waitFor();
  await settings.evaluate(() => {
    chrome.permissions.contains = () => null.fails;
  });
  await send.click();
  await expect(settings.getByRole('alert')).toContainText('Something went wrong.');
  await expect(row).not.toContainText('Sending');
  await expectAccessible(settings, 'uncaught');

  for (const page of [await radar.openPopup(), await radar.openDashboard()]) {
    await expect(page.getByText(COMMENT).first()).toBeVisible();
    // Stands for a damaged record, until the page is loaded again.
    await page.evaluate(() => {
      const { get } = Object.getOwnPropertyDescriptor(IDBRequest.prototype, 'result');
      Object.defineProperty(IDBRequest.prototype, 'result', {
        get() {
          const result = get.call(this);
          for (const { verdict } of this.source?.name === 'verdicts' ? result : []) verdict.requests[0].words = 1;
          return result;
        },
      });
    });
    await settings.evaluate(() => void chrome.runtime.sendMessage({ type: 'changed' }));
    await expect(page.getByText('This could not be shown.')).toBeVisible();
    await expectAccessible(page, `not-shown-${new URL(page.url()).pathname.slice(1, -5)}`);
    await page.getByRole('button', { name: 'Try again' }).click();
    await expect(page.getByText(COMMENT).first()).toBeVisible();
    await page.close();
  }
});

test('gives diagnostics with no account, and when the database will not open', async ({ radar }) => {
  expect((await openDiagnostics(radar, radar.settings)).text).toMatch(/extension: \d.*## Accounts\nNone/s);
  const dump = JSON.parse(readFileSync('tests/core/database/fixtures/version-1.json', 'utf8'));
  await radar.settings.evaluate(restoreDatabase, { ...dump, version: 999 });
  const { text } = await openDiagnostics(radar, await radar.openPopup());
  expect(text).toMatch(/The database has not opened.*popup Error: saved by a newer version/s);
});

test('says when the markup of a page is not recognised', async ({ github, radar }) => {
  const pull = github.pull('sample/app', { author: 'you' });
  pull.comment('kim', COMMENT);
  await radar.setUp();
  await radar.openSaved(pull.url, `<!doctype html><title>Redesigned</title><x-comment>${COMMENT}</x-comment>`);
  await expect.poll(() => storedLog(radar.settings), { timeout: 30_000 }).toContain('markup');
  const { text } = await openDiagnostics(radar, radar.settings);
  expect(text).toContain('Markup not recognised: github, conversation page');
  expect(text).not.toContain('zebra');
});
