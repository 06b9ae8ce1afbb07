// The extension's screens as a user drives them, for the demo and the browser tests.
import { expect, type Page } from '@playwright/test';
import { SECTION_HASHES, type SettingsSection } from '@/lib/core/page-links';
import type { Forge } from '@/lib/core/types/conversation';
import { FORGES } from '@/lib/integrations/forges/descriptions';
import type { Launched } from './launch';

/** The settings page: the tab that the extension opened on installation, or a new one. */
export async function openSettings({ context, pageUrl }: Launched): Promise<Page> {
  const page = context.pages().find((each) => each.url().startsWith(pageUrl('options'))) ?? (await context.newPage());
  await expect(() => page.goto(pageUrl('options'))).toPass({ timeout: 10_000 });
  return page;
}

/** The settings page that a new installation opens by itself. */
export async function untilWelcomed({ context, pageUrl }: Launched): Promise<Page> {
  const find = (): Page | undefined => context.pages().find((each) => each.url() === pageUrl('options'));
  await expect.poll(find, { intervals: [20], timeout: 30_000 }).toBeDefined();
  return find() as Page;
}

/** Goes to a section of the settings by its address, which also ends a first run. */
export async function openSection(settings: Page, section: SettingsSection): Promise<void> {
  await settings.evaluate((hash) => location.assign(hash), SECTION_HASHES[section]);
  await settings.locator(`[href="${SECTION_HASHES[section]}"][aria-current]`).waitFor();
}

/** Leaves any other section for the accounts. A first run has no hash, and goes on. */
async function returnToAccounts(settings: Page): Promise<void> {
  if (![SECTION_HASHES.accounts, ''].includes(await settings.evaluate(() => location.hash)))
    await openSection(settings, 'accounts');
}

export interface AccountDetails {
  forge?: Forge;
  address?: string;
  organisation?: string;
  /** Without one, the browser's sign-in is used. */
  token?: string;
}

/** Fills in the form that adds an account. */
export async function connect(
  settings: Page,
  { forge = 'github', address, organisation, token }: AccountDetails,
): Promise<void> {
  await returnToAccounts(settings);
  const form = settings.getByRole('region', { name: /an account$/ });
  const add = settings.getByRole('button', { name: 'Add an account' });
  await form.or(add).waitFor();
  if (await add.isVisible()) await add.click();
  await form.getByRole('radio', { name: FORGES[forge].name, exact: true }).check();
  if (address) await form.getByRole('textbox').first().fill(address);
  if (organisation) await form.getByLabel('Organisation', { exact: true }).fill(organisation);
  if (token) await form.getByLabel('Token', { exact: true }).fill(token);
  else await form.getByRole('checkbox', { name: "Use my browser's sign-in" }).check();
  await form.getByRole('button', { name: 'Connect', exact: true }).click();
}

export async function saveRepositories(settings: Page, repositories: string[], site = 'github.com'): Promise<void> {
  await returnToAccounts(settings);
  const panel = settings.getByRole('region', { name: site, exact: true });
  // The last step of a first run hides the panel.
  const report = settings.getByRole('heading', { name: 'Your report' });
  await panel.or(report).waitFor();
  if (await report.isVisible()) await settings.getByRole('button', { name: 'Step 2' }).click();
  await panel.getByLabel('Add repositories').fill(repositories.join('\n'));
  await panel.getByRole('button', { name: 'Save and scan' }).click();
  await expect(panel.getByText('Nothing here is scanned')).toHaveCount(0);
}

/** If no scan completes, the error has the page's text, which says why. */
export async function untilScanned(settings: Page, timeout = 60_000): Promise<void> {
  await returnToAccounts(settings);
  // While a list is being saved, the status is still that of the previous scan.
  await expect(settings.locator('.scope button:disabled')).toHaveCount(0, { timeout });
  await settings
    .getByRole('link', { name: 'Open the inbox' })
    .waitFor({ timeout })
    .catch(async (cause: unknown) => {
      throw new Error(`No scan has completed. The settings page says:\n${await settings.locator('body').innerText()}`, {
        cause,
      });
    });
}

export interface ShownReport {
  countLine: string;
  groups: {
    heading: string;
    pulls: { title: string; url: string; items: { words: string; why: string; url: string }[] }[];
  }[];
}

/** Scrolls to the end of the list and opens every folded pull request, so that each item has a row. */
async function showAllRows(page: Page): Promise<void> {
  await page.waitForFunction(() => {
    const closed = document.querySelectorAll<HTMLElement>('.fold[aria-expanded="false"]');
    for (const fold of closed) fold.click();
    const more = document.querySelector('.more-rows');
    if (!closed.length) more?.scrollIntoView();
    return !closed.length && !more;
  });
}

/** The list as the popup or the inbox shows it, folded items included. */
export async function readReport(page: Page): Promise<ShownReport> {
  await showAllRows(page);
  return page.evaluate(() => ({
    countLine: document.querySelector('.report .count-line')?.textContent ?? '',
    groups: [...document.querySelectorAll('.report .group')].map((group) => {
      const pulls = new Map<string, ShownReport['groups'][number]['pulls'][number]>();
      for (const row of group.querySelectorAll<HTMLElement>('[data-key]')) {
        const url = row.dataset.key?.split('|')[1] ?? '';
        const words = row.querySelector('.quote')?.textContent ?? '';
        const isItem = row instanceof HTMLAnchorElement;
        const title = isItem ? (row.querySelector('.pull-name')?.textContent ?? '') : words;
        const pull = pulls.get(url) ?? { title, url, items: [] };
        // A row that does not show its reason has it as a tooltip.
        const why = row.querySelector('.why')?.textContent ?? `Why respond: ${row.title}`;
        if (isItem) pull.items.push({ words, why, url: row.href });
        pulls.set(url, pull);
      }
      return { heading: group.querySelector('h2')?.textContent ?? '', pulls: [...pulls.values()] };
    }),
  }));
}
