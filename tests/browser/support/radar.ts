import { test as base, expect } from '@playwright/test';
import { dumpDatabase } from '@/tests/support/stored';
import { connect, openSection, readReport, saveRepositories, untilScanned } from '@/tools/driver/radar';
import { switchTool } from '@/tools/driver/tools';
import { AzureDevOpsSimulator } from '@/tools/simulators/azure-devops';
import { GitHubSimulator } from '@/tools/simulators/github';
import { GitLabSimulator } from '@/tools/simulators/gitlab';
import { startNetwork } from '@/tools/simulators/network';
import { installAnew, share } from './browsers';

export { expect };

/** What tests do with a browser that has the extension. */
export function radarIn(browser, github) {
  const { context, settings } = browser;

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
      await openSection(settings, 'accounts');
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
    /** Has pull requests' pages offer a debt check or a review. */
    async showButton(tab) {
      await switchTool(settings, tab === 'debt' ? 'Debt' : 'Review');
      const page = await open(`${browser.pageUrl('dashboard')}#${tab}=`);
      await page.getByLabel(/^Show “.*” on pull requests/).click();
      await expect
        .poll(async () => (await page.evaluate(dumpDatabase, 'pr-feedback-radar')).stores.settings.records)
        .toMatchObject([{ value: { [`${tab}Button`]: true } }]);
      await page.close();
    },
    async setUp(repositories = github.repositories.map(({ name }) => name), token = github.token('you')) {
      await connect(settings, { token: token.value });
      await saveRepositories(settings, repositories);
      await untilScanned(settings);
      await openSection(settings, 'accounts');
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
  /** For a test of the installation itself, or one that changes the browser for good. */
  ownBrowser: [false, { option: true }],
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
  services: ({ forges }, use) => use(Object.values(forges)),
  sharedNetwork: [
    async ({ browserName: _ }, use) => {
      const network = await startNetwork([]);
      await use(network);
      await network.close();
    },
    { scope: 'worker' },
  ],
  async network({ sharedNetwork, services }, use) {
    await use(Object.assign(sharedNetwork, { services, offline: false, latency: 0 }));
    sharedNetwork.services = [];
  },
  borrowBrowser: [
    async ({ sharedNetwork }, use) => {
      const browser = await installAnew(sharedNetwork);
      await use(await share(browser));
      await browser.release();
    },
    { scope: 'worker' },
  ],
  async radar({ forges, network, borrowBrowser, ownBrowser, folder, mayWrite }, use) {
    const browser = await (ownBrowser ? installAnew(network, folder) : borrowBrowser());
    const radar = radarIn(browser, forges.github);
    const errors = [];
    radar.context.on('weberror', (error) => errors.push(error.error().message));
    await use(radar);
    await browser.release();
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
