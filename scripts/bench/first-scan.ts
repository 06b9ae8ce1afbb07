import { attachToWorker } from '@/tools/driver/worker';
import { gitHubStage } from '@/tools/simulators/github/stage';
import { timeBaseline } from './baseline';
import { type BenchFixture, withFixture } from './fixture';
import { type Load, USUAL_LOAD } from './load';
import { median, medianOf, repeat } from './median';

const RUNS = 5;

/** Garbage is collected before each sample, which slows the scan, so this one is not timed. */
async function peakHeapOf(fixture: BenchFixture): Promise<number> {
  await fixture.forget();
  const worker = await attachToWorker(fixture.browser.context);
  let isScanning = true;
  const scanned = fixture.scan().finally(() => {
    isScanning = false;
  });
  let peak = 0;
  while (isScanning) {
    await worker.send('HeapProfiler.collectGarbage');
    peak = Math.max(peak, (await worker.send<{ usedSize: number }>('Runtime.getHeapUsage')).usedSize);
  }
  await scanned;
  await worker.detach();
  return peak;
}

/** First scans of the usual load on GitHub, and the time of five calls for each pull request. */
export function measureColdScan(
  runs = RUNS,
): Promise<Record<'requests' | 'listedMs' | 'settledMs' | 'baselineMs', number>> {
  const stage = gitHubStage();
  const { simulator } = stage;
  return withFixture(stage, USUAL_LOAD, async (fixture) => {
    const results = await repeat(runs, async () => {
      await fixture.forget();
      simulator.requests.length = 0;
      const { startedAt, milliseconds } = await fixture.scan();
      const settledMs = (await fixture.settle()) - startedAt;
      const requests = simulator.requests.length;
      return { requests, listedMs: milliseconds, settledMs, baselineMs: await timeBaseline(fixture, simulator) };
    });
    const medianFor = (key: keyof (typeof results)[number]): number => median(results.map((each) => each[key]));
    return {
      requests: medianFor('requests'),
      listedMs: medianFor('listedMs'),
      settledMs: medianFor('settledMs'),
      baselineMs: medianFor('baselineMs'),
    };
  });
}

/** The time and the memory of a first scan of GitHub, up to its first list. */
export function measureGrowth(load: Load, runs: number): Promise<{ milliseconds: number; peakHeapBytes: number }> {
  return withFixture(gitHubStage(), load, async (fixture) => {
    const milliseconds = await medianOf(runs, async () => {
      await fixture.forget();
      return (await fixture.scan()).milliseconds;
    });
    return { milliseconds, peakHeapBytes: await peakHeapOf(fixture) };
  });
}
