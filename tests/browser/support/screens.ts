import { AxeBuilder } from '@axe-core/playwright';
import { expect } from '@playwright/test';

/** Runs axe-core in both themes. With SCREENSHOTS set to a folder, it also saves how the page looks. */
export async function expectAccessible(page, name) {
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    if (process.env.SCREENSHOTS)
      await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}-${colorScheme}.png` });
    const { violations, passes } = await new AxeBuilder({ page }).setLegacyMode().analyze();
    const grave = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    expect(passes.length).toBeGreaterThan(0);
    expect
      .soft(grave.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${name}, ${colorScheme}: ${id} ${html}`)))
      .toEqual([]);
  }
}

/** The extension's desktop alerts as they are raised, and the ids of those that are still showing. */
export async function watchAlerts(radar) {
  const worker = await radar.worker();
  await worker.evaluate(() => {
    const create = chrome.notifications.create.bind(chrome.notifications);
    globalThis.raised = [];
    chrome.notifications.create = (id, options, done) => {
      globalThis.raised.push({ id, ...options });
      return create(id, options, done);
    };
  });
  return {
    raised: () => worker.evaluate(() => globalThis.raised),
    showing: () => worker.evaluate(async () => Object.keys(await chrome.notifications.getAll())),
    click: (id) => worker.evaluate((id) => chrome.notifications.onClicked.dispatch(id), id),
  };
}
