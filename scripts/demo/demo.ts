import { resolve } from 'node:path';
import type { Page } from '@playwright/test';
import { hashFor } from '@/lib/core/page-links';
import { TITLE } from '@/lib/core/text/strings';
import { turnOnBacklog } from '@/tools/driver/backlog';
import { BUILD_FOLDER, hasDisplay, launch, untilClosed } from '@/tools/driver/launch';
import {
  connect,
  openSettings,
  readReport,
  type ShownReport,
  saveRepositories,
  untilScanned,
} from '@/tools/driver/radar';
import { switchTool } from '@/tools/driver/tools';
import { startNetwork } from '@/tools/simulators/network';
import { samples } from '@/tools/simulators/sample';
import { SHOWCASE } from '@/tools/simulators/sample-day';
import { demoReview } from './review';

/** Sets the extension up against the simulators, through its real forms. With `pictures`, it saves the README's. */
export async function runDemo({ pictures = false, extension = BUILD_FOLDER } = {}): Promise<void> {
  const headless = pictures || !hasDisplay();
  if (!hasDisplay())
    console.log('\nThere is no display to open a browser on, so this is the demo, run headless on sample data.');
  const forges = samples();
  const reviewing = await demoReview();
  const network = await startNetwork([...forges.map(({ service }) => service), ...reviewing.services]);
  const browser = await launch({ headless, args: network.browserArgs, folder: extension });
  await browser.preapprove('gitlab.com');

  const settings = await openSettings(browser);
  for (const { account, repositories, site } of forges) {
    await connect(settings, account);
    await saveRepositories(settings, repositories, site);
  }
  await untilScanned(settings);
  const pulls: Record<string, Page> = {};
  for (const { account, showcase } of forges) {
    const page = await browser.context.newPage();
    await page.goto(showcase);
    await page.getByRole('button', { name: /awaiting you/ }).click();
    pulls[account.forge] = page;
  }
  for (const page of browser.context.pages()) if (page.url() === 'about:blank') await page.close();
  const inbox = await browser.context.newPage();
  await inbox.goto(browser.pageUrl('dashboard'));
  if (headless) await inbox.setViewportSize({ width: 1440, height: 900 });
  await inbox.locator('.fold', { hasText: SHOWCASE.title }).click();
  await inbox.locator('.item', { hasText: SHOWCASE.words }).click();
  await inbox.locator('.suggested-edit [data-kind]').first().waitFor();
  await inbox.mouse.move(0, 0);
  const backlog = await browser.context.newPage();
  await backlog.goto(`${browser.pageUrl('dashboard')}#backlog`);
  await turnOnBacklog(backlog);
  for (const tool of ['Debt', 'Review'] as const) await switchTool(backlog, tool);
  const debt = await browser.context.newPage();
  await debt.goto(
    browser.pageUrl('dashboard') + hashFor('debt', forges.find(({ indebted }) => indebted)?.indebted ?? ''),
  );
  await debt.locator('.result-list').waitFor();
  const review = await reviewing.draft(
    browser,
    settings,
    forges.find(({ reviewable }) => reviewable)?.reviewable ?? '',
  );
  const popup = await browser.context.newPage();
  await popup.goto(browser.pageUrl('popup'));
  await popup.locator('.report').waitFor();

  if (headless) {
    console.log(formatReport(await readReport(popup)));
    await popup.setViewportSize({ width: 440, height: 600 });
    // Reading the report has opened every folded pull request.
    await popup.reload();
    await popup.locator('.report').waitFor();
    const { github: page = popup } = pulls;
    const folder = resolve(pictures ? 'docs/images' : '.output/screenshots');
    await saveScreenshots(
      folder,
      pictures
        ? { popup, inbox, page, backlog, debt, review }
        : { popup, inbox, backlog, debt, review, settings, ...pulls },
    );
    console.log(await reviewing.publish(review));
    console.log(`\nScreenshots are in ${folder}`);
    await browser.context.close();
  } else {
    console.log('\nThe demo is open. Reply to a sample request to see it go.');
    console.log(
      'Its review waits for you to publish it, and comes from a script, not a model. Close the browser to end.',
    );
    await untilClosed(browser);
  }
  await network.close();
}

function formatReport({ countLine, groups }: ShownReport): string {
  const lines = groups.flatMap(({ heading, pulls }) => [
    `\n${heading}`,
    ...pulls.flatMap(({ title, items }) => [
      `\n  ${title}`,
      ...items.flatMap(({ words, why, url }) => [`    > ${words}`, `      ${why}`, `      ${url}`]),
    ]),
  ]);
  return [`\n${TITLE}`, countLine, ...lines].join('\n');
}

async function saveScreenshots(folder: string, pages: Record<string, Page>): Promise<void> {
  for (const [name, page] of Object.entries(pages)) {
    await page.bringToFront();
    for (const colorScheme of ['light', 'dark'] as const) {
      await page.emulateMedia({ colorScheme });
      // A tab that was in the background paints its fixed elements a frame late.
      await page.evaluate(() => new Promise((painted) => requestAnimationFrame(() => requestAnimationFrame(painted))));
      await page.screenshot({ path: `${folder}/${name}-${colorScheme}.png`, fullPage: name === 'settings' });
    }
  }
}
