import { AxeBuilder } from '@axe-core/playwright';
import { expect } from '@playwright/test';

/** Runs axe-core in both themes. With SCREENSHOTS set to a folder, it also saves how the page looks. */
export async function expectAccessible(page, name, part = 'html') {
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    if (process.env.SCREENSHOTS)
      await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}-${colorScheme}.png` });
    const { violations, passes } = await new AxeBuilder({ page }).include(part).setLegacyMode().analyze();
    const grave = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    expect(passes.length).toBeGreaterThan(0);
    expect
      .soft(grave.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${name}, ${colorScheme}: ${id} ${html}`)))
      .toEqual([]);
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
