// Scopes that meet a rate limit. The worker and the simulators share a clock that skips over each wait.

import { expect } from '@playwright/test';
import type { BacklogPull } from '@/lib/features/backlog/types';
import type { JudgedPull } from '@/lib/features/radar/types';
import type { ScanRecord } from '@/lib/integrations/forges/sync/types';
import { saveRepositories } from '@/tools/driver/radar';
import { attachToWorker } from '@/tools/driver/worker';
import { azureDevOpsStage } from '@/tools/simulators/azure-devops/stage';
import { gitLabStage } from '@/tools/simulators/gitlab/stage';
import { type ApiRequest, busiest } from '@/tools/simulators/network';
import type { Stage } from '@/tools/simulators/stage';
import { MINUTE, SCAN_MINUTES } from './clock';
import { expectAwaiting, withAccount } from './fixture';
import { type Load, REPOSITORIES, seedPulls, USUAL_LOAD } from './load';

const CLOCK_HOST = 'clock.sample.test';
/** A scope that is not read whole in two hours counts as never completing. */
const MAX_SCANS_TO_COMPLETE = 40;

/** Runs in the worker. The clock moves only while no request is being counted or under way, and the simulators are told first. */
const SKIP_WAITS = `{
  const [{ now }, send, timer] = [Date, fetch, setTimeout];
  const lock = navigator.locks.request.bind(navigator.locks);
  const underWay = new Set();
  let ahead = 0;
  let moving = Promise.resolve();
  // The entry stays for one more task, so that there is no gap between counting a request and sending it.
  const track = (work) => {
    const ended = work.catch(() => {}).then(() => new Promise((next) => timer(next))).then(() => underWay.delete(ended));
    underWay.add(ended);
    return work;
  };
  Date.now = () => now() + ahead;
  globalThis.fetch = (...request) => track(send(...request));
  navigator.locks.request = async (name, ...rest) => {
    if (!name.startsWith('rate ')) return lock(name, ...rest);
    for (let awaited; awaited !== moving; ) await (awaited = moving);
    return track(lock(name, ...rest));
  };
  globalThis.moveClockTo = (instant) => (moving = moving.then(async () => {
    while (underWay.size) await Promise.all(underWay);
    const next = Math.max(ahead, instant - now());
    await send('https://${CLOCK_HOST}/' + next, { mode: 'no-cors' });
    ahead = next;
  }));
  globalThis.setTimeout = (then, ms, ...given) => {
    const end = Date.now() + ms;
    // A sleep passes its promise's resolve function, which is native. Other timers keep real time.
    const isSleep = ms > 50 && String(then).includes('[native code]');
    return isSleep ? timer(() => moveClockTo(end).then(then), 50) : timer(then, ms, ...given);
  };
}`;

const UNTIL_IDLE = `(async () => {
  for (const lock of ['scan', 'backlog']) await navigator.locks.request(lock, () => {});
})()`;

interface Scope {
  load: Load;
  /** Those that have the load's pull requests. */
  busy: string[];
  empty?: string[];
  backlog?: boolean;
  /** Scans after the first complete one. */
  moreScans: number;
}

/** The requests from the press of Save to the first complete scan, and those of the scans after it. */
function scanAll(
  stage: Stage,
  { load, busy, empty = [], backlog, moreScans }: Scope,
): Promise<Record<'first' | 'later', ApiRequest[]>> {
  seedPulls(stage, load, busy);
  for (const name of empty) stage.commit(name, {});
  const total = load.pulls + (load.older ?? 0);
  return withAccount(stage, async ({ browser, network, driver, read }) => {
    network.services.push({
      hosts: [CLOCK_HOST],
      handle({ url }) {
        network.clockError = -Number(url.pathname.slice(1));
        return { body: '' };
      },
    });
    const worker = await attachToWorker(browser.context);
    const run = (expression: string): Promise<unknown> =>
      worker.send('Runtime.evaluate', { expression, awaitPromise: true });
    await run(SKIP_WAITS);
    const lastScan = async (): Promise<ScanRecord | undefined> => (await read<ScanRecord>('scan'))[0];
    const { requests } = stage.simulator;
    // Signing in must have ended, or its requests would be counted as the scan's.
    await driver.getByRole('button', { name: 'Save and scan' }).waitFor();
    requests.length = 0;
    await saveRepositories(driver, [...busy, ...empty], stage.site);
    await expect.poll(async () => (await lastScan())?.finished, { timeout: 300_000 }).toBeTruthy();
    if (backlog) {
      await driver.goto(`${browser.pageUrl('dashboard')}#backlog`);
      await driver.getByRole('button', { name: 'Turn on the backlog' }).click();
      await driver.getByRole('heading', { name: 'Review backlog' }).waitFor();
    }
    await driver.goto(new URL('manifest.json', driver.url()).href);

    async function scanAgain(): Promise<boolean> {
      await run(UNTIL_IDLE);
      await run(`moveClockTo(${((await lastScan())?.startedAt ?? 0) + SCAN_MINUTES * MINUTE})`);
      await run(`Promise.all(chrome.alarms.onAlarm.dispatch({ name: 'scan' }).results)`);
      const problems = (await lastScan())?.finished?.problems ?? [];
      expect(problems.filter(({ cause }) => cause !== 'paced')).toEqual([]);
      return !problems.length;
    }
    for (let scans = 1; !(await scanAgain()); scans++) expect(scans).toBeLessThan(MAX_SCANS_TO_COMPLETE);
    const first = requests.splice(0);
    for (let scans = 0; scans < moreScans; scans++) expect(await scanAgain()).toBe(true);

    const stored = await read<JudgedPull>('verdicts');
    expect(stored.length).toBe(total);
    expectAwaiting(stored, load);
    if (backlog) expect(await read<BacklogPull>('backlog')).toHaveLength(total);
    return { first, later: [...requests] };
  });
}

function freeGitLab(): Stage {
  const stage = gitLabStage();
  stage.simulator.plan = 'free';
  return stage;
}

export async function measureGitLabPeak(): Promise<number> {
  const { first, later } = await scanAll(freeGitLab(), { load: USUAL_LOAD, busy: REPOSITORIES, moreScans: 5 });
  return busiest([...first, ...later], MINUTE);
}

export async function measureManyProjects(): Promise<number> {
  const names = Array.from({ length: 250 }, (_, index) => `sample/team-${index % 10}/project-${index}`);
  const scope = { load: { ...USUAL_LOAD, pulls: 300 }, busy: names.slice(0, 30), empty: names.slice(30) };
  return (await scanAll(freeGitLab(), { ...scope, moreScans: 60 / SCAN_MINUTES })).later.length;
}

export async function measureAzurePeak(): Promise<number> {
  const load = { ...USUAL_LOAD, pulls: 320, older: 480 };
  const { first, later } = await scanAll(azureDevOpsStage(), {
    load,
    busy: REPOSITORIES,
    backlog: true,
    moreScans: 12,
  });
  return busiest([...first, ...later], 5 * MINUTE);
}
