// The production build, set up through its own forms against one simulated forge.

import { expect, type Page } from '@playwright/test';
import type { Browser } from 'webextension-polyfill';
import { DATABASE_NAME } from '@/lib/core/database/database';
import type { EncoderJobState } from '@/lib/features/radar/encoder/types';
import { awaitingIn } from '@/lib/features/radar/report/report';
import type { JudgedPull } from '@/lib/features/radar/types';
import type { ScanRecord } from '@/lib/integrations/forges/sync/types';
import { VIEWER } from '@/tools/cases/generated/conversations';
import { type Launched, launch } from '@/tools/driver/launch';
import { connect, openSettings, saveRepositories, untilScanned } from '@/tools/driver/radar';
import { stopWorker } from '@/tools/driver/worker';
import { ChannelsSimulator } from '@/tools/simulators/channels';
import { type Network, startNetwork } from '@/tools/simulators/network';
import type { Stage } from '@/tools/simulators/stage';
import { type Load, type QuietPull, REPOSITORIES, seedPulls } from './load';

declare const chrome: Browser;

const LATENCY_MS = 50;
const MAX_SETTLING_MS = 10 * 60_000;

export interface BenchFixture {
  browser: Launched;
  /** A page of the extension's origin that runs none of its code. */
  driver: Page;
  token: string;
  quiet: QuietPull[];
  /** Empties the cache and starts a new worker, so that the next scan is as slow as a first one. */
  forget(): Promise<void>;
  restartWorker(): Promise<void>;
  /** Rings the scan's alarm, and times the scan. The encoder may still be reading afterwards. */
  scan(): Promise<ScanTime>;
  /** Waits for the encoder, and gives the instant at which it had read everything. */
  settle(): Promise<number>;
  /** Throws unless the last scan was complete. */
  check(): Promise<void>;
  stored(): Promise<JudgedPull[]>;
  read<T>(store: string): Promise<T[]>;
}

interface ScanTime {
  startedAt: number;
  milliseconds: number;
}

/** Reads or empties stores, from inside a page. */
async function useStores([name, stores, action]: readonly [string, string[], 'getAll' | 'clear']): Promise<unknown[]> {
  const opening = indexedDB.open(name);
  await new Promise((resolve) => opening.addEventListener('success', resolve));
  const tx = opening.result.transaction(stores, 'readwrite');
  const requests = stores.map((store) => tx.objectStore(store)[action]());
  await new Promise((resolve) => tx.addEventListener('complete', resolve));
  opening.result.close();
  return requests.map(({ result }) => result);
}

/** Holding the lock would make the worker skip its scan, so its start is looked for and only its end waited for. */
async function timeScan(): Promise<ScanTime> {
  await navigator.locks.request('scan', () => {});
  await chrome.alarms.create('scan', { when: Date.now(), periodInMinutes: 3 });
  let start = performance.now();
  while (!(await navigator.locks.query()).held?.some(({ name }) => name === 'scan')) start = performance.now();
  await navigator.locks.request('scan', () => {});
  return { startedAt: performance.timeOrigin + start, milliseconds: performance.now() - start };
}

export interface Connected {
  browser: Launched;
  network: Network;
  /** The settings page. */
  driver: Page;
  token: string;
  read<T>(store: string): Promise<T[]>;
}

/** Runs in a page, and gives the instant at which the worker was no longer making verdicts final. */
async function untilFinalisingEnds(): Promise<number> {
  return navigator.locks.request('finalising', () => performance.timeOrigin + performance.now());
}

/** Gives the instant at which no verdict was provisional. Throws if that is only because the encoder has failed. */
export async function untilSettled({ driver, read }: Connected): Promise<number> {
  let settledAt = 0;
  const countProvisional = async (): Promise<number> => {
    settledAt = await driver.evaluate(untilFinalisingEnds);
    return (await read<JudgedPull>('verdicts')).filter(({ provisional }) => provisional).length;
  };
  await expect.poll(countProvisional, { timeout: MAX_SETTLING_MS }).toBe(0);
  const failures = (await read<Partial<EncoderJobState> | null>('bookmarks')).flatMap((state) => state?.failure ?? []);
  expect(failures, 'failures of the encoder').toEqual([]);
  expect((await read('embeddings')).length, 'pull requests that the encoder has read').toBeGreaterThan(0);
  return settledAt;
}

/** The production build with an account on the stage's forge, and nothing chosen to scan. */
export async function withAccount<Result>(
  stage: Stage,
  use: (connected: Connected) => Promise<Result>,
): Promise<Result> {
  const token = stage.simulator.token(VIEWER).value;
  const network = await startNetwork([stage.simulator, new ChannelsSimulator()]);
  const browser = await launch({ headless: true, args: network.browserArgs });
  try {
    await browser.preapprove(new URL(`https://${stage.site}`).host);
    const driver = await openSettings(browser);
    await connect(driver, {
      forge: stage.forge,
      token,
      ...(stage.forge === 'azure-devops' && { address: stage.site }),
    });
    const read = async <T>(store: string): Promise<T[]> =>
      (await driver.evaluate(useStores, [DATABASE_NAME, [store], 'getAll'] as [string, string[], 'getAll']))[0] as T[];
    return await use({ browser, network, driver, token, read });
  } finally {
    await browser.context.close();
    await network.close();
  }
}

/** Throws unless about as many pull requests await the viewer as the load holds. */
export function expectAwaiting(stored: JudgedPull[], { awaiting }: Load): void {
  const found = stored.filter((pull) => awaitingIn(pull).length).length;
  expect(found, 'the number of pull requests that await the viewer').toBe(awaiting);
}

/** Throws unless the first scan is complete and finds what the load holds: a wrong result would be cheap. */
export function withFixture<Result>(
  stage: Stage,
  load: Load,
  use: (fixture: BenchFixture) => Promise<Result>,
): Promise<Result> {
  const quiet = seedPulls(stage, load);
  return withAccount(stage, async (connected) => {
    const { browser, network, driver, token, read } = connected;
    await saveRepositories(driver, REPOSITORIES, stage.site);
    await untilScanned(driver, 120_000);
    await driver.goto(new URL('manifest.json', driver.url()).href);
    network.latency = LATENCY_MS;

    const stored = (): Promise<JudgedPull[]> => read('verdicts');
    await untilSettled(connected);
    expectAwaiting(await stored(), load);
    // Any message starts the worker. This one means nothing to it.
    const startWorker = (): Promise<unknown> => driver.evaluate(() => chrome.runtime.sendMessage({}));
    async function check(): Promise<void> {
      expect(await read<ScanRecord>('scan')).toMatchObject([{ unfinished: null, finished: { problems: [] } }]);
      expect((await stored()).length).toBe(load.pulls);
    }

    return use({
      check,
      read,
      browser,
      driver,
      token,
      quiet,
      stored,
      async forget() {
        await stopWorker(driver);
        // The job states go too, or stopping the worker while it loads the encoder would count as the encoder's crash.
        const cache = ['conversations', 'embeddings', 'verdicts', 'scan', 'bookmarks'];
        await driver.evaluate(useStores, [DATABASE_NAME, cache, 'clear'] as [string, string[], 'clear']);
        await startWorker();
      },
      async restartWorker() {
        await stopWorker(driver);
        await startWorker();
      },
      settle: () => untilSettled(connected),
      async scan() {
        const time = await driver.evaluate(timeScan);
        await check();
        return time;
      },
    });
  });
}
