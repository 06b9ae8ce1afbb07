import { SECTION_HASHES } from '@/lib/core/page-links';
import { addServices } from '@/tools/driver/channels';
import { addModel } from '@/tools/driver/model';
import { connect, openSection, saveRepositories, untilScanned } from '@/tools/driver/radar';
import { startReview } from '@/tools/driver/review';
import { switchTool } from '@/tools/driver/tools';
import { answerTo } from '@/tools/simulators/sample-review';
import { SHOP_BEFORE, SHOP_CHANGE } from '@/tools/simulators/sample-shop';
import { HOUR, stageOn } from './support/backlog';
import { expect } from './support/radar';
import { test } from './support/services';

const NARROW = { width: 420, height: 900 };
const REPOSITORY = 'sample-organisation/a-repository-with-a-rather-long-name';

/**
 * Runs in the page, and names what reaches past the edge of the window or of its panel, or makes its box scroll sideways. Code, tables and
 * fields may scroll, and text may end in an ellipsis.
 */
function findOverflow() {
  const mayScroll = (element) =>
    element.matches('pre, table, textarea, input, select') || getComputedStyle(element).textOverflow === 'ellipsis';
  const overflowIn = (element) => {
    if (!element.checkVisibility() && getComputedStyle(element).display !== 'contents') return [];
    const { left, right } = element.getBoundingClientRect();
    const { overflowX, clipPath } = getComputedStyle(element);
    if (clipPath !== 'none') return [];
    const isCut = overflowX !== 'visible' && !mayScroll(element) && element.scrollWidth > element.clientWidth + 1;
    const panel = element.parentElement.closest('.panel');
    const edge = panel && !element.closest('dialog') ? panel.getBoundingClientRect().right : innerWidth;
    const own = left < -1 || right > edge + 1 || isCut ? [element.cloneNode().outerHTML] : [];
    return mayScroll(element) ? own : [...own, ...[...element.children].flatMap(overflowIn)];
  };
  return [...(document.documentElement.scrollWidth > innerWidth ? ['<html>'] : []), ...overflowIn(document.body)];
}

async function expectToFit(page, name, shown) {
  await shown.first().waitFor();
  if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/narrow-${name}.png` });
  expect.soft(await page.evaluate(findOverflow), name).toEqual([]);
}

test('nothing is cut off at 420 pixels', async ({ forges, channels, models, radar }) => {
  const stage = stageOn('github', { forges, channels });
  stage.commit(REPOSITORY, SHOP_BEFORE);
  const title = 'Export the orders of a customer through OrderExportControllerFactoryProviderInterface';
  const pull = stage.open(REPOSITORY, { author: 'you', title, createdAt: Date.now() - 60 * HOUR });
  pull.pushFiles(SHOP_CHANGE);
  pull.requestReview('kim');
  pull
    .openThread('src/orders/export/controllers/order-export-controller-factory.ts')
    .reply('alex', 'Why does `OrderExportControllerFactoryProviderInterface.createExportController()` cache this?');
  models.answer = answerTo;
  const button = (page, name) => page.getByRole('button', { name });

  const { settings } = radar;
  await settings.setViewportSize(NARROW);
  await expectToFit(settings, 'connect', settings.getByLabel('Token', { exact: true }));
  await connect(settings, { token: stage.token('you', 'write').value });
  await expectToFit(settings, 'choose', settings.getByRole('checkbox', { name: REPOSITORY }));
  await saveRepositories(settings, [REPOSITORY]);
  await untilScanned(settings);
  await expectToFit(settings, 'report', settings.getByText(title));

  await addModel(radar, 'anthropic');
  await button(settings, 'Change').click();
  await addServices(radar, 'Slack bot');
  await button(settings, 'Change').click();
  await settings.getByLabel('Send what is new at set times').click();
  await openSection(settings, 'accounts');
  await button(settings, 'Check this account').click();
  await settings.getByText('Sign-in', { exact: true }).waitFor();
  for (const tool of ['Backlog', 'Debt', 'Review']) await switchTool(settings, tool);
  for (const section of Object.keys(SECTION_HASHES)) {
    await openSection(settings, section);
    await expectToFit(settings, section, settings.getByRole('region'));
  }
  await button(settings, 'Erase everything…').click();
  await expectToFit(settings, 'erase', settings.getByRole('dialog'));

  const page = await radar.openDashboard();
  await page.setViewportSize(NARROW);
  const visit = async (name, address, shown) => {
    await page.goto(new URL(address, page.url()).href);
    await expectToFit(page, name, shown);
  };
  const atPull = (tab) => `#${new URLSearchParams({ [tab]: pull.url })}`;
  await visit('tools', '#tools', page.getByRole('switch'));
  await visit('digest', '#digest', page.locator('.digest'));
  await visit('explain', atPull('explain'), button(page, 'Copy as a test case'));
  await button(page, 'Copy as a test case').click();
  await expectToFit(page, 'test-case', page.getByRole('dialog'));
  await visit('backlog', '#backlog', page.locator('.entry').getByRole('link', { name: 'Check debt' }));
  await button(page, /^Nudge about/).click();
  await expectToFit(page, 'nudge', page.getByRole('dialog').getByRole('region', { name: 'Preview' }));
  await visit('backlog-settings', '#backlog-settings', page.getByLabel('Exempt labels'));
  await visit('debt-overview', '#debt=', page.getByLabel('Show “Check debt”'));
  await visit('debt', atPull('debt'), page.getByRole('region', { name: 'Gate' }));
  await visit('review-overview', '#review=', page.getByLabel('Show “Review this”'));
  await visit('review-start', atPull('review'), button(page, 'Start the review'));
  await startReview(page);
  await expectToFit(page, 'review', page.getByRole('region', { name: 'Outcome' }));
  await visit('diagnostics', '/diagnostics.html', page.getByLabel('What will be copied'));
});
