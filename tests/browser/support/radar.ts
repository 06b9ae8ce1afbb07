import { test as base, expect } from '@playwright/test';
import { launch } from '../../../scripts/driver/launch';
import {
  connect,
  openSettings,
  readReport,
  saveRepositories,
  untilScanned,
  untilWelcomed,
} from '../../../scripts/driver/radar';
import { AzureDevOpsSimulator } from '../../simulators/azure-devops/index';
import { GitHubSimulator } from '../../simulators/github/index';
import { GitLabSimulator } from '../../simulators/gitlab/index';
import { startNetwork } from '../../simulators/network';

export { expect };

/** The production build in a browser whose only network is the simulator. */
export async function openRadar(github, network, { profile, folder }) {
  const browser = await launch({ headless: true, args: network.browserArgs, profile, folder });
  const { context } = browser;
  const settings = await (profile ? openSettings : untilWelcomed)(browser);

  async function open(url) {
    const page = await context.newPage();
    await page.goto(url);
    return page;
  }

  return {
    context,
    settings,
    preapprove: browser.preapprove,
    /** Adds an account on any forge, with these repositories. */
    async add(account, site, repositories) {
      await browser.preapprove(new URL(`https://${account.address ?? site}`).hostname);
      await connect(settings, account);
      await saveRepositories(settings, repositories, site);
      await untilScanned(settings);
    },
    open,
    /** Opens a URL with this markup in place of the simulator's. */
    async openSaved(url, body) {
      await context.route(url, (route) => route.fulfill({ contentType: 'text/html; charset=utf-8', body }), {
        times: 1,
      });
      return open(url);
    },
    worker: async () => context.serviceWorkers()[0] ?? context.waitForEvent('serviceworker'),
    async openPopup() {
      const popup = await open(browser.pageUrl('popup'));
      await popup.setViewportSize({ width: 440, height: 600 });
      await popup.locator('main:not([aria-busy="true"])').waitFor();
      return popup;
    },
    openDashboard: (hash = '') => open(browser.pageUrl('dashboard') + hash),
    async setUp(repositories = github.repositories.map(({ name }) => name), token = github.token('you')) {
      await connect(settings, { token: token.value });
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
  mayWrite: [false, { option: true }],
  folder: [undefined, { option: true }],
  forges: async ({ browserName: _ }, use) => {
    const forges = {
      github: new GitHubSimulator(),
      azure: new AzureDevOpsSimulator(),
      gitlab: new GitLabSimulator(),
      enterprise: new GitHubSimulator('git.sample.test'),
    };
    for (const forge of Object.values(forges)) forge.signedIn = 'you';
    await use(forges);
  },
  github: ({ forges }, use) => use(forges.github),
  async network({ forges }, use) {
    const network = await startNetwork(Object.values(forges));
    await use(network);
    await network.close();
  },
  async radar({ forges, network, mayWrite, folder }, use) {
    const radar = await openRadar(forges.github, network, { folder });
    const errors = [];
    radar.context.on('weberror', (error) => errors.push(error.error().message));
    await use(radar);
    await radar.context.close();
    expect(errors).toEqual([]);
    // Every test ends by showing that nothing was written unasked, and that no token went out with a cookie.
    const requests = Object.values(forges).flatMap((forge) => forge.requests);
    expect(
      requests.filter(
        ({ isWrite, headers }) =>
          (isWrite && !mayWrite) || (headers.cookie && (headers.authorization || headers['private-token'])),
      ),
    ).toEqual([]);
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
