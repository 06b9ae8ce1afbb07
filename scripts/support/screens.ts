// The extension's screens as a user drives them, for the demo and the browser tests.
import { expect, type Page } from '@playwright/test';
import type { Launched } from './launch';

/** The settings page: the tab that the extension opened on installation, or a new one. */
export async function openSettings({ context, pageUrl }: Launched): Promise<Page> {
  const page = context.pages().find((each) => each.url() === pageUrl('options')) ?? (await context.newPage());
  await expect(() => page.goto(pageUrl('options'))).toPass({ timeout: 10_000 });
  return page;
}

export async function connect(settings: Page, token: string, organisation = ''): Promise<void> {
  await settings.getByLabel('Organisation', { exact: true }).fill(organisation);
  await settings.getByLabel('Token', { exact: true }).fill(token);
  await settings.getByRole('button', { name: 'Connect', exact: true }).click();
}

export async function saveRepositories(settings: Page, repositories: string[]): Promise<void> {
  await settings.getByLabel('Add repositories').fill(repositories.join('\n'));
  await settings.getByRole('button', { name: 'Save and scan' }).click();
}

export async function untilScanned(settings: Page): Promise<void> {
  await settings.getByRole('link', { name: 'Open the report' }).waitFor();
}

export interface ShownReport {
  countLine: string;
  groups: {
    heading: string;
    pulls: { title: string; url: string; items: { words: string; why: string; url: string }[] }[];
  }[];
}

/** The report as the popup shows it, folded items included. */
export function readReport(popup: Page): Promise<ShownReport> {
  return popup.evaluate(() => ({
    countLine: document.querySelector('.report .count-line')?.textContent ?? '',
    groups: [...document.querySelectorAll('.report .group')].map((group) => ({
      heading: group.querySelector('h2')?.textContent ?? '',
      pulls: [...group.querySelectorAll('.pull')].map((pull) => ({
        title: pull.querySelector('h3')?.textContent ?? '',
        url: pull.querySelector('a')?.href ?? '',
        items: [...pull.querySelectorAll<HTMLAnchorElement>('.item')].map((item) => ({
          words: item.querySelector('.quote')?.textContent ?? '',
          why: item.querySelector('.why')?.textContent ?? '',
          url: item.href,
        })),
      })),
    })),
  }));
}
