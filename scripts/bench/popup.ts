import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import { BUILD_FOLDER, type Launched } from '@/tools/driver/launch';
import { stopWorker } from '@/tools/driver/worker';
import { gitHubStage } from '@/tools/simulators/github/stage';
import { type BenchFixture, withFixture } from './fixture';
import { FULL_INBOX } from './load';
import { median, repeat } from './median';

const EMPTY_PAGE = 'empty.html';
const OPENINGS = 11;
const VIEWPORT = { width: 440, height: 600 };
/** The last text of a row's first line, which every kind of row has. */
const TIMED = '.list-row .wait';

/** An entry of the Element Timing API, which TypeScript's library lacks. */
interface Painted extends PerformanceEntry {
  element: Element | null;
  renderTime: number;
}

declare const painted: Painted[];

interface Opening {
  popupMs: number;
  /** The popup's time over that of an empty page, which is opened straight after it. */
  ratio: number;
}

interface OpeningOptions {
  isWorkerStopped: boolean;
}

/** The median time from navigation start until the first screen of the popup's 200 items is painted. */
export async function measurePopup(openings = OPENINGS): Promise<Record<'atRest' | 'whileEncoding', Opening>> {
  const medianOpening = async (open: () => Promise<Opening>): Promise<Opening> => {
    const all = await repeat(openings, open);
    return { popupMs: median(all.map(({ popupMs }) => popupMs)), ratio: median(all.map(({ ratio }) => ratio)) };
  };
  writeFileSync(join(BUILD_FOLDER, EMPTY_PAGE), '<!doctype html><title>Empty</title><p>Empty</p>');
  try {
    return await withFixture(gitHubStage(), FULL_INBOX, async (fixture) => ({
      atRest: await medianOpening(() => openBoth(fixture.browser, { isWorkerStopped: true })),
      whileEncoding: await medianOpening(() => openWhileEncoding(fixture)),
    }));
  } finally {
    rmSync(join(BUILD_FOLDER, EMPTY_PAGE));
  }
}

async function openBoth(browser: Launched, options: OpeningOptions): Promise<Opening> {
  const popupMs = await timeOpening(browser, options);
  return { popupMs, ratio: popupMs / (await timeEmptyPage(browser, options)) };
}

/** Gives the encoder everything to read again whenever it has finished. An opening that outlasts it does not count. */
async function openWhileEncoding(fixture: BenchFixture, attemptsLeft = 2): Promise<Opening> {
  const isEncoding = (): Promise<boolean> =>
    fixture.driver.evaluate(
      async () => !!(await navigator.locks.query()).held?.some(({ name }) => name === 'encoder-session'),
    );
  if (!(await isEncoding())) {
    await fixture.forget();
    await fixture.scan();
    await expect.poll(async () => (await fixture.read('embeddings')).length, { timeout: 60_000 }).toBeGreaterThan(0);
  }
  const opening = await openBoth(fixture.browser, { isWorkerStopped: false });
  if (await isEncoding()) return opening;
  if (!attemptsLeft) throw new Error('The encoder keeps finishing before the popup has opened.');
  return openWhileEncoding(fixture, attemptsLeft - 1);
}

async function newTab({ context }: Launched, { isWorkerStopped }: OpeningOptions): Promise<Page> {
  const page = await context.newPage();
  await page.setViewportSize(VIEWPORT);
  await page.addInitScript(recordPaints, TIMED);
  if (isWorkerStopped) await stopWorker(page);
  return page;
}

async function timeEmptyPage(browser: Launched, options: OpeningOptions): Promise<number> {
  const page = await newTab(browser, options);
  await page.goto(new URL(EMPTY_PAGE, browser.pageUrl('popup')).href);
  const paintedAt = await page.evaluate(firstPaintedAt);
  await page.close();
  return paintedAt;
}

/** Runs in the page. */
function firstPaintedAt(): Promise<number> {
  return new Promise((resolve) =>
    new PerformanceObserver((list) => resolve(list.getEntries()[0]?.startTime ?? Number.NaN)).observe({
      type: 'paint',
      buffered: true,
    }),
  );
}

/** One opening, plus the milliseconds that `then` reports of what it does in the popup. */
export async function timeOpening(
  browser: Launched,
  options: OpeningOptions,
  then?: (popup: Page) => Promise<number>,
): Promise<number> {
  const page = await newTab(browser, options);
  await page.goto(browser.pageUrl('popup'));
  const paintedAt = await firstScreenPaintedAt(page);
  const more = (await then?.(page)) ?? 0;
  await page.close();
  return paintedAt + more;
}

/** Runs in the page. The browser times only elements that are marked before their first paint. */
function recordPaints(selector: string): void {
  Object.assign(window, { painted: [] });
  new MutationObserver(() => {
    for (const element of document.querySelectorAll(selector)) element.setAttribute('elementtiming', '');
  }).observe(document, { childList: true, subtree: true });
  new PerformanceObserver((list) => painted.push(...(list.getEntries() as Painted[]))).observe({ type: 'element' });
}

async function firstScreenPaintedAt(page: Page): Promise<number> {
  // Playwright's locators would load their own script into the page while it is being timed.
  await page.evaluate(firstPaintedAt);
  const latest = await page.waitForFunction((selector) => {
    const bottom = document.querySelector('main')?.getBoundingClientRect().bottom ?? 0;
    const all = [...document.querySelectorAll(selector)];
    const onScreen = all.slice(
      0,
      all.findIndex((element) => element.getBoundingClientRect().top >= bottom),
    );
    const times = onScreen.map((element) => painted.find((entry) => entry.element === element)?.renderTime ?? 0);
    return times.length > 0 && times.every(Boolean) && Math.max(...times);
  }, TIMED);
  return Number(await latest.jsonValue());
}
