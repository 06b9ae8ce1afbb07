// The resident memory of the browser's renderers, in which the encoder runs, before, during and after its first reading.
import { execFile } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { type CDPSession, expect } from '@playwright/test';
import { saveRepositories } from '@/tools/driver/radar';
import { attachToWorker } from '@/tools/driver/worker';
import { gitHubStage } from '@/tools/simulators/github/stage';
import { untilSettled, withAccount } from './fixture';
import { REPOSITORIES, seedPulls, USUAL_LOAD } from './load';

const SAMPLE_INTERVAL_MS = 25;
/** The browser frees memory some time after its last use. */
const MAX_RELEASE_WAIT_MS = 10_000;

async function residentMb(session: CDPSession): Promise<number> {
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const ids = processInfo.flatMap(({ type, id }) => (type === 'renderer' ? id : []));
  const { stdout } = await promisify(execFile)('ps', ['-o', 'rss=', '-p', ids.join()]);
  return stdout.split('\n').reduce((sum, kibibytes) => sum + Number(kibibytes) * 1024, 0) / 1e6;
}

async function samplesDuring(work: Promise<unknown>, session: CDPSession): Promise<number[]> {
  const ended = work.then(() => true);
  const samples: number[] = [];
  do samples.push(await residentMb(session));
  while (!(await Promise.race([ended, sleep(SAMPLE_INTERVAL_MS, false)])));
  return samples;
}

/** Runs in a page. The encoder cannot start until the returned function has been called. */
function holdEncoderBack(): Promise<() => void> {
  return new Promise((resolve) => {
    void navigator.locks.request('encoder-session', () => new Promise<void>((release) => resolve(release)));
  });
}

async function isEncoderWaiting(): Promise<boolean> {
  const { pending = [] } = await navigator.locks.query();
  return pending.some(({ name }) => name === 'encoder-session');
}

export function measureEncoderMemory(): Promise<{ encoderPeakMb: number; encoderKeptMb: number }> {
  const stage = gitHubStage();
  seedPulls(stage, USUAL_LOAD);
  return withAccount(stage, async (connected) => {
    const { browser, driver } = connected;
    const session = await browser.context.browser()?.newBrowserCDPSession();
    if (!session) throw new Error('The browser has closed.');
    // The scan's own memory is not the encoder's, so the first sample is taken between the two.
    const release = await driver.evaluateHandle(holdEncoderBack);
    await saveRepositories(driver, REPOSITORIES, stage.site);
    await expect.poll(() => driver.evaluate(isEncoderWaiting), { timeout: 120_000 }).toBe(true);
    const worker = await attachToWorker(browser.context);
    const collectGarbage = () => Promise.all([worker.send('HeapProfiler.collectGarbage'), driver.requestGC()]);
    await collectGarbage();
    const before = await residentMb(session);
    await release.evaluate((start) => start());
    const during = await samplesDuring(untilSettled(connected), session);
    await collectGarbage();
    const after = await samplesDuring(sleep(MAX_RELEASE_WAIT_MS), session);
    return { encoderPeakMb: Math.max(...during) - before, encoderKeptMb: Math.max(0, Math.min(...after) - before) };
  });
}
