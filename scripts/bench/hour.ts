// An hour of scheduled scans after a first one, with the backlog on.
import { awaitingIn } from '@/lib/features/radar/report/report';
import { attachToWorker } from '@/tools/driver/worker';
import type { Stage } from '@/tools/simulators/stage';
import { MINUTE, SCAN_MINUTES, scanAt, withBacklogOn } from './clock';
import { withFixture } from './fixture';
import { type QuietPull, USUAL_LOAD } from './load';

const SCANS = 60 / SCAN_MINUTES;

export interface Hour {
  /** Of each scan. */
  requests: number[];
  worstStalenessMinutes: number;
}

/**
 * In each half of the hour, a thread of a quiet pull request is reopened at the worst moment: just after it was read.
 * `changes` comments are spread over the hour, from the second scan on.
 */
export function measureHour(stage: Stage, changes: number): Promise<Hour> {
  return withFixture(stage, USUAL_LOAD, async (fixture) => {
    const { browser, quiet, stored } = fixture;
    await withBacklogOn(fixture);
    const worker = await attachToWorker(browser.context);
    const start = Date.now();
    const { simulator } = stage;
    simulator.requests.length = 0;
    const hour: Hour = { requests: [], worstStalenessMinutes: 0 };
    let reopened: (QuietPull & { at: number }) | undefined;
    const reopen = (each: QuietPull, at: number): void => {
      each.thread.setResolved(false);
      reopened = { ...each, at };
    };
    const [first, second, ...others] = quiet;
    if (!first || !second) throw new Error('The load has no quiet pull requests.');
    let next: QuietPull | undefined = second;
    reopen(first, start);

    for (let count = 1; count <= SCANS; count++) {
      const now = start + count * SCAN_MINUTES * MINUTE;
      if (changes && count % (SCANS / changes) === 0)
        others.pop()?.pull.comment('noor', 'The build is green.', now - MINUTE);
      const before = simulator.requests.length;
      const endedAt = now + (await scanAt(now, worker, fixture));
      hour.requests.push(simulator.requests.length - before);

      const pulls = await stored();
      const storedOf = ({ pull }: QuietPull) => pulls.find(({ url }) => url === pull.url);
      if (reopened) {
        hour.worstStalenessMinutes = Math.max(hour.worstStalenessMinutes, (endedAt - reopened.at) / MINUTE);
        const pull = storedOf(reopened);
        if (!pull || !awaitingIn(pull).length) continue;
        reopened.thread.setResolved(true);
        reopened = undefined;
      } else if (next && count >= SCANS / 2 && (storedOf(next)?.readAt ?? 0) >= now) {
        reopen(next, endedAt);
        next = undefined;
      }
    }
    if (reopened || next) throw new Error(`A reopened thread was not found within the hour on ${stage.site}.`);
    return hour;
  });
}
