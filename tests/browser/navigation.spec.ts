import { switchTool } from '@/tools/driver/tools';
import { SHOP_BEFORE, SHOP_CHANGE } from '@/tools/simulators/sample-shop';
import { connectTo, rowOf, stageOn, turnOn } from './support/backlog';
import { expect } from './support/radar';
import { expectAccessible } from './support/screens';
import { test } from './support/services';

const tabsOn = (page) => page.getByRole('navigation', { name: 'Pages' }).getByRole('link');

test('a tool is out of sight until it is turned on, and debt is offered only for code that it reads', async ({
  forges,
  channels,
  radar,
}) => {
  const stage = stageOn('github', { forges, channels });
  stage.commit('sample/app', SHOP_BEFORE);
  const [script, other] = [
    ['Export the orders', SHOP_CHANGE],
    ['Round tax', { 'Tax.cs': 'class Tax {}' }],
  ].map(([title, files]) => {
    const pull = stage.open('sample/app', { author: 'you', title });
    pull.pushFiles(files);
    return pull;
  });
  const looks = () => stage.simulator.requests.filter(({ name }) => name.includes('compare')).length;
  await connectTo(radar, stage, 'read');

  const page = await radar.openDashboard();
  await expect(tabsOn(page)).toHaveText(['Inbox', 'Digest', 'More tools']);
  await tabsOn(page).last().click();
  await page.getByRole('switch', { name: 'Review' }).click();
  await expect(tabsOn(page)).toHaveText(['Inbox', 'Digest', 'Review', 'More tools']);
  await expectAccessible(page, 'more-tools');

  const backlog = await turnOn(radar);
  await expect(backlog.getByRole('link', { name: 'Review this' })).toHaveCount(2);
  expect(looks()).toBe(0);
  await radar.showButton('debt');
  await backlog.bringToFront();
  await expect.poll(looks).toBe(2);
  await expect(rowOf(backlog, 'Export the orders').getByRole('link', { name: 'Check debt' })).toBeVisible();
  await expect(backlog.getByRole('link', { name: 'Check debt' })).toHaveCount(1);

  await radar.showButton('review');
  const [scriptPage, otherPage] = [await radar.open(script.url), await radar.open(other.url)];
  await expect(scriptPage.getByRole('button', { name: /^(Check debt|Review this)$/ })).toHaveCount(2);
  await expect(otherPage.getByRole('button', { name: /^(Check debt|Review this)$/ })).toHaveText(['Review this']);
  await radar.scan();
  expect(looks()).toBe(2);

  await switchTool(page, 'Debt', false);
  await expect(scriptPage.getByRole('button', { name: 'Check debt' })).toHaveCount(0);
  await expect(backlog.getByRole('link', { name: /debt/i })).toHaveCount(0);
  const check = await radar.openDashboard(`#${new URLSearchParams({ debt: script.url })}`);
  await expect(check.getByRole('region', { name: 'Gate' })).toContainText('FAIL');
  await expectAccessible(check, 'debt-off');
  await check.getByRole('button', { name: 'Turn on Debt' }).click();
  await expect(scriptPage.getByRole('button', { name: 'Check debt' })).toBeVisible();
});

test('“Why listed?” leads back to where the inbox was', async ({ github, radar }) => {
  github.repository('sample/app');
  await radar.setUp();
  const page = await radar.openDashboard('#inbox=hidden');
  await tabsOn(page).first().waitFor();
  const { hash } = new URL(page.url());
  await page.evaluate(() => location.assign('#explain='));
  await expect(tabsOn(page)).toHaveText(['Back to the inbox']);
  await expect(tabsOn(page)).toHaveAttribute('href', hash);
  await tabsOn(page).click();
  await expect(tabsOn(page).first()).toHaveAttribute('aria-current', 'page');
});

test('the side panel shows the inbox, and opens everything else in a tab', async ({ github, radar }) => {
  github.pull('sample/app', { author: 'you' }).thread('kim', 'What clears this cache?');
  await radar.setUp();
  const dashboard = await radar.openDashboard();
  await dashboard.getByRole('button', { name: 'Open in the side panel' }).click();
  await expect
    .poll(() => radar.settings.evaluate(() => chrome.runtime.getContexts({ contextTypes: ['SIDE_PANEL'] })))
    .toMatchObject([{ documentUrl: expect.stringContaining('/sidepanel.html') }]);
  await radar.settings.evaluate(async () => {
    for (const enabled of [false, true]) await chrome.sidePanel.setOptions({ enabled });
  });

  // Playwright cannot drive the panel itself, so its page is opened in a tab.
  const panel = await radar.open(new URL('/sidepanel.html', dashboard.url()).href);
  await panel.setViewportSize({ width: 360, height: 800 });
  const request = panel.getByText('What clears this cache?').first();
  await expect(request).toBeVisible();
  await expectAccessible(panel, 'side-panel');
  const opened = radar.context.waitForEvent('page');
  await panel.evaluate(() => location.assign('#digest'));
  await expect(await opened).toHaveURL(/dashboard\.html#digest$/);
  await expect(request).toBeVisible();
  expect(panel.url()).not.toContain('digest');
});
