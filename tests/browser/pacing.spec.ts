// What the popup, the inbox, the settings and the badge say while a rate limit holds the radar back.

import { unreliable } from '@/tests/support/faults';
import { connect, saveRepositories } from '@/tools/driver/radar';
import { gitLabStage } from '@/tools/simulators/gitlab/stage';
import { test as base, expect } from './support/radar';
import { expectAccessible } from './support/screens';

const MINUTE = 60_000;
const SITE = 'gitlab.com';
const ALL_CLEAR = 'No human PR feedback awaiting your response.';
const PAUSING = 'Pausing for the rate limit…';
const QUESTION = 'Why is this needed?';

/** Runs in a page or the worker. A wait of over half a second ends only when the test moves the clock past it. */
function installClock() {
  const [{ now }, timer, cancel] = [Date, setTimeout, clearTimeout];
  const waits = new Set();
  let ahead = 0;
  Date.now = () => now() + ahead;
  globalThis.setTimeout = (then, ms, ...given) => {
    if (!(ms > 500)) return timer(then, ms, ...given);
    const wait = { end: Date.now() + ms, wake: () => then(...given) };
    waits.add(wait);
    return wait;
  };
  globalThis.clearTimeout = (wait) => waits.delete(wait) || cancel(wait);
  globalThis.testClock = {
    remainingMs: () => [...waits].map(({ end }) => end - Date.now()),
    advance(ms) {
      ahead += ms;
      for (const wait of [...waits]) if (wait.end <= Date.now() && waits.delete(wait)) wait.wake();
    },
  };
}

/** Runs in the worker. An alarm does nothing while a scan holds the lock. */
async function isIdle() {
  const { held, pending } = await navigator.locks.query();
  return ![...held, ...pending].some(({ name }) => name === 'scan');
}

const test = base.extend({
  server: ({ forges }, use) => use(unreliable(forges.gitlab)),
  services: ({ server }, use) => use([server]),
  stage({ forges }, use) {
    forges.gitlab.plan = 'free';
    return use(gitLabStage(forges.gitlab));
  },
  /** The three pages, open side by side, with an account on GitLab.com's free plan and nothing chosen to scan. */
  async pages({ stage, radar }, use) {
    await radar.preapprove(SITE);
    await connect(radar.settings, { forge: 'gitlab', token: stage.token('you', 'read').value });
    await radar.settings.getByLabel('Add repositories').waitFor();
    await use({ popup: await radar.openPopup(), inbox: await radar.openDashboard(), settings: radar.settings });
  },
  /** One clock for the pages, the worker and the simulators. */
  async clock({ network, pages, radar }, use) {
    const worker = await radar.worker();
    const inEach = (...call) => Promise.all([...Object.values(pages), worker].map((each) => each.evaluate(...call)));
    await inEach(installClock);
    async function advance(ms) {
      network.clockError -= ms;
      await inEach((ms) => testClock.advance(ms), ms);
    }
    async function skipWaits() {
      await advance(Math.max(0, ...(await inEach(() => testClock.remainingMs())).flat()));
    }
    const skipWaitsUntil = (condition) =>
      expect.poll(async () => (await condition()) || skipWaits(), { intervals: [50], timeout: 60_000 }).toBe(true);
    async function startScanAfter(ms) {
      await skipWaitsUntil(() => worker.evaluate(isIdle));
      await advance(ms);
      await worker.evaluate(() => {
        globalThis.hasScanned = false;
        void Promise.all(chrome.alarms.onAlarm.dispatch({ name: 'scan' }).results).then(() => {
          globalThis.hasScanned = true;
        });
      });
    }
    await use({
      skipWaitsUntil,
      /** Rings the scan's alarm after this long, and leaves the scan at its first wait. */
      startScanAfter,
      /** Rings the scan's alarm after this long, and lets that scan run to its end. */
      async scanAfter(ms) {
        await startScanAfter(ms);
        await skipWaitsUntil(() => worker.evaluate(() => globalThis.hasScanned));
      },
    });
    // The next test shares the network.
    network.clockError = 0;
  },
});

function openPulls(stage, count) {
  const details = { author: 'you', createdAt: Date.now() - 2 * 24 * 60 * MINUTE };
  return Array.from({ length: count }, () => stage.open('sample/app', details));
}

async function expectBadge(radar, text, title) {
  const readTitle = () => radar.settings.evaluate(() => chrome.action.getTitle({}));
  await expect.poll(async () => [await radar.badge(), await readTitle()]).toEqual([text, expect.stringMatching(title)]);
}

async function expectOnEach(pages, text, { isAllClear }) {
  for (const page of Object.values(pages)) {
    await expect(page.locator('body')).toContainText(text);
    await expect(page.getByText(ALL_CLEAR)).toHaveCount(Number(isAllClear));
  }
}

test('a large first scan pauses, says how much is to go, and gives no all clear until it ends', async ({
  clock,
  pages,
  radar,
  stage,
}) => {
  const { popup, settings } = pages;
  openPulls(stage, 40);
  await saveRepositories(settings, ['sample/app'], SITE);
  await expectOnEach(pages, /Read \d+ of 40\. Pausing for the rate limit…/, { isAllClear: false });
  await expect(popup.getByRole('button', { name: 'Scan now' })).toBeDisabled();
  await expect.poll(radar.badge).toBe('…');
  await expectAccessible(popup, 'pacing-pausing');

  await clock.skipWaitsUntil(() => popup.getByRole('heading', { name: 'Still reading' }).isVisible());
  await expectOnEach(
    pages,
    /gitlab\.com is being read slowly, with \d+ pull requests? to go\..*continues at \d\d:\d\d/,
    {
      isAllClear: false,
    },
  );
  await expectBadge(radar, '…', /still reading\.$/);
  await expectAccessible(popup, 'pacing-still-reading');

  await clock.scanAfter(4 * MINUTE);
  await expectOnEach(pages, ALL_CLEAR, { isAllClear: true });
  await expectBadge(radar, '', ALL_CLEAR);
});

test('a later scan withdraws the all clear while it pauses with new pull requests unread', async ({
  clock,
  pages,
  radar,
  stage,
}) => {
  openPulls(stage, 1);
  await saveRepositories(pages.settings, ['sample/app'], SITE);
  await expectOnEach(pages, ALL_CLEAR, { isAllClear: true });

  openPulls(stage, 40);
  await clock.startScanAfter(3 * MINUTE);
  await expectOnEach(pages, PAUSING, { isAllClear: false });
  await expectBadge(radar, '…', /still reading\.$/);
  await expectAccessible(pages.popup, 'pacing-later-scan');
});

test('says that a site is read more slowly, and is still reading while it cannot be listed', async ({
  clock,
  pages: { popup, inbox, settings },
  radar,
  server,
  stage,
}) => {
  const [pull] = openPulls(stage, 10);
  pull.comment('kim', QUESTION);
  await saveRepositories(settings, ['sample/app'], SITE);
  await clock.skipWaitsUntil(() => settings.getByRole('link', { name: 'Open the inbox' }).isVisible());

  // The user's other tools use up the hour's limit just as the first conversation is read.
  server.tamper = (reply, { url, at }) => {
    if (!/merge_requests\/\d+/.test(url.pathname)) return reply;
    const reset = String(Math.round((at + 60 * MINUTE) / 1000));
    return { ...reply, headers: { ...reply.headers, 'ratelimit-remaining': '1', 'ratelimit-reset': reset } };
  };
  await clock.scanAfter(20 * MINUTE);
  await expectOnEach({ popup, inbox }, /gitlab\.com is read more slowly.*last read 2\d minutes ago/, {
    isAllClear: false,
  });
  await expectAccessible(popup, 'pacing-slow');

  await clock.scanAfter(3 * MINUTE);
  await expectBadge(radar, '1…', /still reading\. At least 1 pull request/);
  await expectOnEach({ popup, inbox, settings }, 'gitlab.com is being read slowly', { isAllClear: false });
  await expect(popup.getByText(QUESTION)).toBeVisible();

  server.tamper = null;
  await clock.scanAfter(60 * MINUTE);
  await expectBadge(radar, '1', /: 1 pull request/);
  await expect(popup.getByText('slowly')).toHaveCount(0);
});

test('a long pasted list is looked up within the radar’s share, and saved whole', async ({
  clock,
  pages: { settings },
  stage,
}) => {
  // Each project is in a group of its own, so each costs a request.
  const names = Array.from({ length: 55 }, (_, index) => `team-${index}/app`);
  for (const name of names) stage.commit(name, {});
  const { requests } = stage.simulator;
  const form = settings.getByRole('region', { name: SITE, exact: true });
  await form.getByLabel('Add repositories').fill(names.join('\n'));
  await form.getByRole('button', { name: 'Save and scan' }).click();
  await expect.poll(() => settings.evaluate(() => Math.max(...testClock.remainingMs()))).toBeGreaterThan(MINUTE / 2);
  await expect(form.getByRole('button', { name: 'Saving…' })).toBeDisabled();
  await expect(form).toContainText('A long list can take minutes');
  await expectAccessible(settings, 'pacing-long-list');
  expect(requests.length).toBeLessThan(names.length);

  await clock.skipWaitsUntil(() => settings.getByRole('heading', { name: 'Your report' }).isVisible());
  await settings.getByRole('button', { name: 'Step 2' }).click();
  await expect(form.getByRole('checkbox', { name: /^team-/, checked: true })).toHaveCount(names.length);
  await expect(form.getByLabel('Add repositories')).toBeEmpty();
  await expect(form.getByRole('alert')).toHaveCount(0);
});

test('a short Retry-After is waited out, and a long one is named and obeyed', async ({
  clock,
  pages,
  radar,
  stage,
}) => {
  const { popup, settings } = pages;
  const { simulator } = stage;
  const refuseFor = (seconds) => () => ({ status: 429, headers: { 'retry-after': String(seconds) }, body: 'Later' });
  const [pull] = openPulls(stage, 1);
  simulator.intercept = ({ name }) => (name.includes('merge_requests') ? refuseFor(45)() : undefined);
  await saveRepositories(settings, ['sample/app'], SITE);
  await expectOnEach(pages, PAUSING, { isAllClear: false });
  simulator.intercept = () => undefined;
  await clock.skipWaitsUntil(() => popup.getByText(ALL_CLEAR).isVisible());
  await expectBadge(radar, '', ALL_CLEAR);

  simulator.intercept = refuseFor(600);
  await clock.scanAfter(3 * MINUTE);
  await expectOnEach(pages, /You have reached the rate limit of gitlab\.com\.\s*Scans resume at \d\d:\d\d/, {
    isAllClear: false,
  });
  await expectBadge(radar, '!', /the last scan was incomplete/);
  await expectAccessible(popup, 'pacing-retry-after');

  simulator.intercept = () => undefined;
  simulator.requests.length = 0;
  pull.comment('kim', QUESTION);
  await radar.scan();
  await clock.scanAfter(3 * MINUTE);
  expect(simulator.requests).toEqual([]);

  await clock.scanAfter(8 * MINUTE);
  await expect(popup.getByText(QUESTION)).toBeVisible();
  await expectBadge(radar, '1', /: 1 pull request/);
});
