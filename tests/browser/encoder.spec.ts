import { cpSync, existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { dumpDatabase } from '@/tests/support/stored';
import { BUILD_FOLDER, NGRAM_BUILD_FOLDER } from '@/tools/driver/launch';
import { connect, openSection, saveRepositories, untilScanned } from '@/tools/driver/radar';
import { stopWorker } from '@/tools/driver/worker';
import { controlsOf, test } from './support/firefox';
import { expect, itemsIn } from './support/radar';
import { expectAccessible } from './support/screens';
import { WIDE } from './support/wide';

const REQUEST = 'Could you add a test for the empty cart, please?';

/** Runs in a page of the extension. */
async function readEncoderRecords() {
  const result = (request) =>
    new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
  const db = await result(indexedDB.open('pr-feedback-radar'));
  const store = (name) => db.transaction(name).objectStore(name);
  const embedded = (await result(store('embeddings').getAll())).reduce((sum, each) => sum + each.embeddings.size, 0);
  const provisional = (await result(store('verdicts').getAll())).filter((pull) => pull.provisional).length;
  const failure = (await result(store('bookmarks').get('encoder')))?.failure?.cause ?? null;
  db.close();
  return { embedded, provisional, failure };
}

const offscreenDocuments = (page) =>
  page.evaluate(() => chrome.runtime.getContexts({ contextTypes: ['OFFSCREEN_DOCUMENT'] }));

/** Records what any part of the browser asks of a host that has no simulator, apart from Chromium's calls to Google. */
function catchStrayRequests(network) {
  const urls = [];
  const handle = ({ url }) => {
    urls.push(url.href);
    return { status: 404 };
  };
  const includes = (host) => !/(?:^|\.)(?:google|googleapis|gstatic|gvt1)\.com$/.test(host);
  network.services = [...network.services, { hosts: { includes }, handle }];
  return urls;
}

const skipWithoutEncoder = () => test.skip(!existsSync(join(BUILD_FOLDER, 'encoder')), 'This build has no encoder.');

test.describe('with the encoder', () => {
  test.use({ ownBrowser: true, folder: BUILD_FOLDER });
  test.beforeEach(skipWithoutEncoder);

  test('a worker that is killed while the encoder reads carries on by itself', async ({ github, network, radar }) => {
    const count = 30;
    for (let number = 1; number <= count; number++)
      github.pull('sample/shop', { author: 'you' }).thread('kim', `Could you add a test for case ${number}, please?`);
    const { settings } = radar;
    const strays = catchStrayRequests(network);
    const records = () => settings.evaluate(readEncoderRecords);
    await connect(settings, { token: github.token('you').value });
    await saveRepositories(settings, ['sample/shop']);

    await expect.poll(async () => (await records()).embedded, { intervals: [20], timeout: 60_000 }).toBeGreaterThan(0);
    await stopWorker(settings);
    await expect.poll(() => offscreenDocuments(settings)).toEqual([]);
    expect((await records()).provisional).toBeGreaterThan(0);
    expect(await radar.badge()).toMatch(/…$/);

    // Nothing wakes the worker but its own alarm, which is brought forward.
    await settings.evaluate(async () => {
      const { name } = await chrome.alarms.get('resume-finalising');
      await chrome.alarms.create(name, { when: Date.now() });
    });
    await untilScanned(settings);
    expect(await records()).toEqual({ embedded: count, provisional: 0, failure: null });
    await expect.poll(radar.badge).toBe(String(count));
    await expect.poll(() => offscreenDocuments(settings)).toEqual([]);
    expect(strays).toEqual([]);
  });

  test('the popup lists at once, says that it is still reading, and records nothing as seen', async ({
    github,
    radar,
  }) => {
    const { settings } = radar;
    github.pull('sample/shop', { author: 'you', title: 'Cache order totals' }).thread('kim', REQUEST);
    // The encoder cannot start while this page holds its lock.
    await settings.evaluate(() => {
      void navigator.locks.request(
        'encoder-session',
        () => new Promise((release) => Object.assign(window, { release })),
      );
    });
    await connect(settings, { token: github.token('you').value });
    await saveRepositories(settings, ['sample/shop']);
    await expect(settings.getByText('Still reading.')).toBeVisible();
    const popup = await radar.openPopup();
    await expect(popup.getByText('Still reading…')).toBeVisible();
    expect(await itemsIn(popup)).toMatchObject([{ words: REQUEST }]);
    await expectAccessible(popup, 'popup-reading');
    const ledger = async () => (await settings.evaluate(dumpDatabase, 'pr-feedback-radar')).stores.ledger.records;
    expect(await ledger()).toEqual([]);

    await settings.evaluate(() => window.release());
    await expect.poll(ledger, { timeout: 60_000 }).toHaveLength(1);
    await expect(popup.getByText('Still reading…')).toBeHidden();
  });

  test('a pull request that is only opened in a tab is read too', WIDE, async ({ github, radar }) => {
    github.repository('sample/shop');
    const pull = github.pull('other/site', { author: 'you' });
    pull.thread('kim', REQUEST);
    await radar.setUp(['sample/shop']);
    await radar.open(pull.url);
    await expect
      .poll(() => radar.settings.evaluate(readEncoderRecords), { timeout: 60_000 })
      .toEqual({ embedded: 1, provisional: 0, failure: null });
  });
});

test('in Firefox, the encoder reads', async ({ github, firefox: { settings, badge } }) => {
  skipWithoutEncoder();
  github.pull('sample/shop', { author: 'you' }).thread('kim', REQUEST);
  const form = controlsOf(settings, 'Connect an account');
  await form.fill('Token', github.token('you').value);
  await form.press('Connect');
  const site = controlsOf(settings, 'github.com');
  await site.fill('Add repositories', 'sample/shop');
  await site.press('Save and scan');
  await expect.poll(badge, { timeout: 60_000 }).toBe('1');
  expect(await settings.evaluate(readEncoderRecords)).toEqual({ embedded: 1, provisional: 0, failure: null });
});

async function expectFallback({ github, radar }, cause, screen) {
  github.pull('sample/shop', { author: 'you' }).thread('kim', REQUEST);
  await radar.setUp();
  expect(await itemsIn(await radar.openPopup())).toMatchObject([{ words: REQUEST }]);
  await expect.poll(radar.badge).toBe('1');
  await openSection(radar.settings, 'scans');
  await radar.settings.getByText(cause).scrollIntoViewIfNeeded();
  await expectAccessible(radar.settings, screen);
  const diagnostics = await radar.open(new URL('/diagnostics.html', radar.settings.url()).href);
  await expect(diagnostics.getByLabel('What will be copied')).toHaveValue(new RegExp(`n-gram model alone\n${cause}`));
}

test.describe('in a build without the encoder', () => {
  test.use({ ownBrowser: true, folder: NGRAM_BUILD_FOLDER });

  test('the n-gram model serves alone, and the settings say so', ({ github, radar }) =>
    expectFallback({ github, radar }, 'This build lacks the model', 'encoder-not-built'));
});

test.describe('with a damaged file of the encoder', () => {
  test.beforeEach(skipWithoutEncoder);
  test.use({
    ownBrowser: true,
    async folder({ browserName: _ }, use) {
      const folder = mkdtempSync(join(tmpdir(), 'damaged-'));
      cpSync(BUILD_FOLDER, folder, { recursive: true });
      writeFileSync(join(folder, 'encoder/model.onnx'), 'damaged');
      await use(folder);
      rmSync(folder, { recursive: true });
    },
  });

  test('the n-gram model serves alone until the file is mended', WIDE, async ({ github, radar, folder }) => {
    await expectFallback({ github, radar }, 'The built-in model’s files are missing or damaged', 'encoder-failed');
    cpSync(join(BUILD_FOLDER, 'encoder/model.onnx'), join(folder, 'encoder/model.onnx'));
    await radar.settings.getByRole('button', { name: 'Try again now' }).click();
    await expect
      .poll(() => radar.settings.evaluate(readEncoderRecords), { timeout: 60_000 })
      .toEqual({ embedded: 1, provisional: 0, failure: null });
    await expect(radar.settings.getByText('missing or damaged')).toBeHidden();
  });
});
