// The usual load, and as many old pull requests as make a thousand.
import { expect } from '@playwright/test';
import type { BacklogPull } from '@/lib/features/backlog/types';
import { configure } from '@/tools/driver/backlog';
import { addServices } from '@/tools/driver/channels';
import { openSettings } from '@/tools/driver/radar';
import { attachToWorker } from '@/tools/driver/worker';
import { gitHubStage } from '@/tools/simulators/github/stage';
import type { Stage } from '@/tools/simulators/stage';
import { MINUTE, SCAN_MINUTES, scanAt, withBacklogOn } from './clock';
import { withFixture } from './fixture';
import { REPOSITORIES, USUAL_LOAD } from './load';
import { median } from './median';

const PULLS = 1000;
const SCANS = 20;
const REVIEWERS = ['kim', 'alex', 'noor', 'dana', 'sam'];

/** Keeps how long each cycle held the backlog's lock. */
const TIME_CYCLES = `{
  const request = navigator.locks.request.bind(navigator.locks);
  navigator.locks.request = (name, ...rest) => {
    const from = performance.now();
    return request(name, ...rest).finally(() => { if (name === 'backlog') globalThis.cycleMs = performance.now() - from; });
  };
}`;

/** All are critical and have a reviewer. A third wait on their authors. */
function stockOld(stage: Stage): void {
  for (let index = USUAL_LOAD.pulls; index < PULLS; index++) {
    const createdAt = Date.now() - (10 + index) * 24 * 60 * MINUTE;
    const title = `Sample change number ${index}, from long ago`;
    const pull = stage.open(REPOSITORIES[index % REPOSITORIES.length] ?? '', { author: 'robin', title, createdAt });
    if (index % 3 === 0) pull.openThread('src/a.ts').reply('lee', 'Why is this cached?', createdAt + MINUTE);
    pull.requestReview(REVIEWERS[index % REVIEWERS.length] ?? '', { at: createdAt });
  }
}

/** `milliseconds` is of cycles that make no request. `requests` is the most of any scan, the radar's own included. */
export function measureBacklog(): Promise<{ milliseconds: number; requests: number; sweepMs: number }> {
  const stage = gitHubStage();
  stockOld(stage);
  return withFixture(stage, USUAL_LOAD, async (fixture) => {
    const settings = await openSettings(fixture.browser);
    await addServices({ ...fixture.browser, settings }, 'Slack webhook');
    await settings.close();
    await withBacklogOn(fixture, (page) =>
      configure(page, { channel: 'Slack channel', lead: 'Slack webhook', allHours: true }),
    );
    const worker = await attachToWorker(fixture.browser.context);
    const start = Date.now() + MINUTE;
    await scanAt(start, worker, fixture);
    const stored = await fixture.read<BacklogPull>('backlog');
    expect(stored.filter(({ problem }) => !problem)).toHaveLength(PULLS);
    expect((await fixture.read<{ count: number }>('nudges')).filter(({ count }) => count).length).toBeGreaterThan(
      PULLS / 2,
    );

    await worker.send('Runtime.evaluate', { expression: TIME_CYCLES });
    const cycles: { milliseconds: number; requests: number; swept: boolean }[] = [];
    for (let count = 1; count <= SCANS; count++) {
      stage.simulator.requests.length = 0;
      await scanAt(start + count * SCAN_MINUTES * MINUTE, worker, fixture);
      const { result } = await worker.send<{ result: { value: number } }>('Runtime.evaluate', {
        expression: 'cycleMs',
      });
      const { requests } = stage.simulator;
      cycles.push({
        milliseconds: result.value,
        requests: requests.length,
        swept: requests.some(({ name }) => name === 'ResolvedThreads'),
      });
    }
    expect(cycles.filter(({ swept }) => swept)).toHaveLength(2);
    const times = (swept: boolean): number[] =>
      cycles.flatMap((cycle) => (cycle.swept === swept ? cycle.milliseconds : []));
    return {
      milliseconds: median(times(false)),
      requests: Math.max(...cycles.map(({ requests }) => requests)),
      sweepMs: Math.max(...times(true)),
    };
  });
}
