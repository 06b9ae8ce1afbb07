// How often the encoder is loaded and run once it has read everything, with the backlog on.
import { expect } from '@playwright/test';
import type { Browser } from 'webextension-polyfill';
import { VIEWER } from '@/tools/cases/generated/conversations';
import { attachToWorker } from '@/tools/driver/worker';
import { gitHubStage } from '@/tools/simulators/github/stage';
import { MINUTE, SCAN_MINUTES, scanAt, withBacklogOn } from './clock';
import { withFixture } from './fixture';
import { USUAL_LOAD } from './load';

declare const chrome: Browser;

/** Runs in a page of the extension, which gets a copy of each message to the offscreen document. */
function countEncoderUse(): { loads: number; runs: number } {
  const counts = { loads: 0, runs: 0 };
  let isLoaded = false;
  chrome.runtime.onMessage.addListener((message: unknown) => {
    const { type } = message as { type?: string };
    if (type === 'offscreen stop-encoder') isLoaded = false;
    if (type !== 'offscreen embed') return;
    if (!isLoaded) counts.loads++;
    counts.runs++;
    isLoaded = true;
  });
  return counts;
}

export function measureEncoderUse(): Promise<{ encoderLoadsIdleScan: number; encoderRunsOneNewComment: number }> {
  return withFixture(gitHubStage(), USUAL_LOAD, async (fixture) => {
    let now = Date.now();
    async function scan(): Promise<void> {
      const worker = await attachToWorker(fixture.browser.context);
      now += SCAN_MINUTES * MINUTE;
      await scanAt(now, worker, fixture);
      await worker.detach();
      await fixture.settle();
    }
    await withBacklogOn(fixture);
    await scan();

    const counts = await fixture.driver.evaluateHandle(countEncoderUse);
    await scan();
    await fixture.restartWorker();
    await scan();
    const idle = await counts.jsonValue();

    // The comment goes once on the viewer's own pull request and once on another's, and the costlier counts.
    const stored = await fixture.stored();
    const runs: number[] = [];
    for (const isOwn of [true, false]) {
      const urls = stored.flatMap(({ author, url }) => ((author === VIEWER) === isOwn ? url : []));
      const target = fixture.quiet.find(({ pull }) => urls.includes(pull.url));
      const before = await counts.jsonValue();
      target?.pull.comment('noor', `@${VIEWER} could you check whether the export still needs the old format?`, now);
      await scan();
      runs.push((await counts.jsonValue()).runs - before.runs);
    }
    // A counter that saw nothing would report the best figures.
    expect(Math.min(...runs), 'runs of the encoder for a new request').toBeGreaterThan(0);
    return { encoderLoadsIdleScan: idle.loads, encoderRunsOneNewComment: Math.max(...runs) };
  });
}
