import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import puppeteer from 'puppeteer-core';
import { findFirefox } from '@/tools/driver/find-browser';
import { expect } from './radar';
import { test as base } from './services';

export const FIREFOX_BUILD = resolve('.output/firefox-mv3');

export const firefoxManifest = () => JSON.parse(readFileSync(join(FIREFOX_BUILD, 'manifest.json'), 'utf8'));

/** Playwright cannot load an extension in Firefox, so Puppeteer drives it. */
export const test = base.extend({
  // Installing waits until a test needs it, and has a time limit of its own.
  firefoxPath: [({ browserName: _ }, use) => use(findFirefox()), { timeout: 600_000 }],

  async firefox({ firefoxPath, network }, use) {
    const uuid = randomUUID();
    const browser = await puppeteer.launch({
      browser: 'firefox',
      executablePath: firefoxPath,
      acceptInsecureCerts: true,
      // Without it, the extension's own pages cannot be driven.
      args: ['--remote-allow-system-access'],
      extraPrefsFirefox: {
        ...network.firefoxPrefs,
        'extensions.webextensions.uuids': JSON.stringify({
          [firefoxManifest().browser_specific_settings.gecko.id]: uuid,
        }),
        'extensions.webextOptionalPermissionPrompts': false,
      },
    });

    /** Firefox never reports that one of the extension's pages has loaded, so the page itself is asked. */
    async function pageAt(name, tab) {
      const url = `moz-extension://${uuid}/${name}.html`;
      let found = null;
      await expect(async () => {
        for (const page of tab ? [tab] : await browser.pages())
          if ((await page.evaluate(() => location.href)).startsWith(url)) found = page;
        expect(await found.$('main')).toBeTruthy();
      }).toPass({ intervals: [100], timeout: 15_000 });
      return found;
    }

    try {
      await browser.installExtension(FIREFOX_BUILD);
      // The extension opens it on installation.
      const settings = await pageAt('options');
      await use({
        settings,
        async open(url) {
          const page = await browser.newPage();
          await page.goto(url);
          return page;
        },
        async openOwn(name) {
          const page = await browser.newPage();
          // It rejects when it times out, or when the page closes.
          page.goto(`moz-extension://${uuid}/${name}.html`).catch(() => {});
          return pageAt(name, page);
        },
        badge: () => settings.evaluate(() => browser.action.getBadgeText({})),
      });
    } finally {
      await browser.close();
    }
  },
});

/**
 * The controls of the settings panel with this title, or of the whole page. They are worked by keyboard, because
 * Puppeteer clicks at a position, even if the control has just moved or lies under the status bar.
 */
export function controlsOf(page, title) {
  const within = title ? `//section[@aria-label="${title}"]` : '';
  const type = async (path, keys) => (await page.waitForSelector(`xpath/.${within}${path}`)).type(keys);
  return {
    press: (text) => type(`//button[not(@disabled)][normalize-space()="${text}"]`, ' '),
    choose: (label) => type(`//label[normalize-space()="${label}"]/input`, ' '),
    fill: (label, value) => type(`//*[@id=${within}//label[normalize-space()="${label}"]/@for]`, value),
  };
}
