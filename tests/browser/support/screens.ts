import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';

const AXE = readFileSync('node_modules/axe-core/axe.min.js', 'utf8');

/** Runs in the page, and hands back only what is asserted on. */
async function audit({ part, runOnly }) {
  const { violations, passes } = await axe.run(part, { runOnly, resultTypes: ['violations'], selectors: false });
  const grave = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  return { passed: passes.length, faults: grave.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id} ${html}`)) };
}

/** Runs axe-core in both themes. With SCREENSHOTS set to a folder, it also saves how the page looks. */
export async function expectAccessible(page, name, part = 'html') {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(AXE);
  // The dark theme changes nothing but colours.
  for (const [colorScheme, runOnly] of [['light'], ['dark', ['color-contrast', 'link-in-text-block']]]) {
    await page.emulateMedia({ colorScheme });
    if (process.env.SCREENSHOTS)
      await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}-${colorScheme}.png` });
    const { passed, faults } = await page.evaluate(audit, { part, runOnly });
    expect(passed).toBeGreaterThan(0);
    expect.soft(faults, `${name}, ${colorScheme}`).toEqual([]);
  }
}

/** The extension's desktop alerts as they are raised and withdrawn. The browser's own list forgets them within seconds. */
export async function watchAlerts(radar) {
  const worker = await radar.worker();
  await worker.evaluate(() => {
    const { create, clear } = chrome.notifications;
    Object.assign(globalThis, { raised: [], showing: new Set() });
    chrome.notifications.create = (id, options, done) => {
      globalThis.raised.push({ id, ...options });
      globalThis.showing.add(id);
      return create(id, options, done);
    };
    chrome.notifications.clear = (id, done) => {
      globalThis.showing.delete(id);
      return clear(id, done);
    };
  });
  return {
    raised: () => worker.evaluate(() => globalThis.raised),
    showing: () => worker.evaluate(() => [...globalThis.showing]),
    click: (id) => worker.evaluate((id) => chrome.notifications.onClicked.dispatch(id), id),
  };
}
