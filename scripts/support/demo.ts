import { resolve } from 'node:path';
import type { Page } from '@playwright/test';
import { TITLE } from '../../lib/report/wording';
import { startNetwork } from '../../tests/simulators/network';
import { sampleGitHub } from '../../tests/simulators/sample';
import { hasDisplay, launch, untilClosed } from './launch';
import { connect, openSettings, readReport, type ShownReport, saveRepositories, untilScanned } from './screens';

const SCREENSHOTS = resolve('.output/screenshots');

/** Sets the extension up against the simulator, through its real forms. */
export async function runDemo(): Promise<void> {
  const headless = !hasDisplay();
  if (headless)
    console.log('\nThere is no display to open a browser on, so this is the demo, run headless on sample data.');
  const { github, token, repositories, showcase } = sampleGitHub();
  const network = await startNetwork([github]);
  const browser = await launch({ headless, args: network.browserArgs });

  const settings = await openSettings(browser);
  await connect(settings, token, 'sample-org');
  await saveRepositories(settings, repositories);
  await untilScanned(settings);
  const pull = await browser.context.newPage();
  await pull.goto(showcase);
  await pull.getByRole('button', { name: /awaiting you/ }).waitFor();
  const popup = await browser.context.newPage();
  await popup.goto(browser.pageUrl('popup'));
  await popup.locator('.report').waitFor();

  if (headless) {
    console.log(formatReport(await readReport(popup)));
    await popup.setViewportSize({ width: 440, height: 600 });
    await saveScreenshots({ popup, settings, 'pull-request': pull });
    console.log(`\nScreenshots are in ${SCREENSHOTS}`);
    await browser.context.close();
  } else {
    console.log('\nThe demo is open. Reply to a sample request to see it go. Close the browser to end.');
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

async function saveScreenshots(pages: Record<string, Page>): Promise<void> {
  for (const [name, page] of Object.entries(pages)) {
    await page.bringToFront();
    for (const colorScheme of ['light', 'dark'] as const) {
      await page.emulateMedia({ colorScheme });
      await page.screenshot({ path: `${SCREENSHOTS}/${name}-${colorScheme}.png`, fullPage: true });
    }
  }
}
