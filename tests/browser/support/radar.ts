import { test as base, expect } from '@playwright/test';
import { launch } from '../../../scripts/support/launch';
import { connect, openSettings, readReport, saveRepositories, untilScanned } from '../../../scripts/support/screens';
import { GitHubSimulator } from '../../simulators/github/index';
import { startNetwork } from '../../simulators/network';

export { expect };

/** The production build in a browser whose only network is the simulator. */
export async function openRadar(github, network, profile) {
  const browser = await launch({ headless: true, args: network.browserArgs, profile });
  const { context } = browser;
  const settings = await openSettings(browser);

  async function open(url) {
    const page = await context.newPage();
    await page.goto(url);
    return page;
  }

  return {
    context,
    settings,
    open,
    worker: async () => context.serviceWorkers()[0] ?? context.waitForEvent('serviceworker'),
    async openPopup() {
      const popup = await open(browser.pageUrl('popup'));
      await popup.setViewportSize({ width: 440, height: 600 });
      await popup.locator('main').waitFor();
      return popup;
    },
    async setUp(repositories = github.repositories.map(({ name }) => name), token = github.token('you')) {
      await connect(settings, token.value);
      await saveRepositories(settings, repositories);
      await untilScanned(settings);
    },
    /** Scans as the popup's button does, once any scan that is under way has ended. */
    scan: () =>
      settings.evaluate(async () => {
        await navigator.locks.request('scan', () => {});
        await chrome.runtime.sendMessage({ type: 'scan' });
      }),
    badge: () => settings.evaluate(() => chrome.action.getBadgeText({})),
    badgeIsRed: () => settings.evaluate(async () => (await chrome.action.getBadgeBackgroundColor({}))[0] > 200),
  };
}

export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  github: ({}, use) => use(Object.assign(new GitHubSimulator(), { signedIn: 'you' })),
  async network({ github }, use) {
    const network = await startNetwork([github]);
    await use(network);
    await network.close();
  },
  async radar({ github, network }, use) {
    const radar = await openRadar(github, network);
    const errors = [];
    radar.context.on('weberror', (error) => errors.push(error.error().message));
    await use(radar);
    await radar.context.close();
    expect(errors).toEqual([]);
    expect(github.requests.filter(({ isWrite, headers }) => isWrite || headers.cookie)).toEqual([]);
  },
});

export const marksOn = (page) => page.locator('[data-pr-feedback-radar]');

export async function itemsIn(popup) {
  const { groups } = await readReport(popup);
  return groups.flatMap(({ heading, pulls }) =>
    pulls.flatMap(({ url: pull, items }) =>
      items.map((item) => ({ ...item, pull, high: heading.startsWith('High priority') })),
    ),
  );
}
