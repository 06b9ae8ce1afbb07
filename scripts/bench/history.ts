// The popup over five years of records.
import { DATABASE_NAME } from '@/lib/core/database/database';
import { gitHubStage } from '@/tools/simulators/github/stage';
import { type BenchFixture, withFixture } from './fixture';
import { FULL_INBOX, REPOSITORIES } from './load';
import { medianOf } from './median';
import { timeOpening } from './popup';
import { timeDone } from './triage';

const REPORTED = 62_500;
const TRIAGED = 25_000;
const ITEMS_ON_A_PULL_REQUEST = 5;
const ROUNDS = 15;

/** Runs in a page. The records are of closed pull requests in the same repositories, with the numbers just below the open ones. */
async function addHistory([name, repositories, reported, triaged, perPull]: readonly [
  string,
  string[],
  number,
  number,
  number,
]): Promise<void> {
  const opening = indexedDB.open(name);
  await new Promise((resolve) => opening.addEventListener('success', resolve));
  const tx = opening.result.transaction(['ledger', 'triage', 'alerts'], 'readwrite');
  const hash = `sha256:${'a'.repeat(64)}`;
  for (let index = 0; index < reported; index++) {
    const pull = Math.floor(index / perPull);
    const url = `https://github.com/${repositories[pull % repositories.length]}/pull/${1 + Math.floor(pull / repositories.length)}`;
    const item = { key: `github|${url}|review-comment|${index}`, contentHash: hash, wordingHash: hash };
    const at = Date.now() - (1 - index / reported) * 5 * 365 * 86_400_000;
    const time = new Date(at).toISOString();
    tx.objectStore('ledger').put({ ...item, sourceUpdatedAt: time, reportedAt: time });
    tx.objectStore('alerts').put({ key: item.key, blocking: false, shownIn: null });
    if (index % (reported / triaged) < 1) tx.objectStore('triage').put({ ...item, kind: 'done', at });
  }
  await new Promise((resolve) => tx.addEventListener('complete', resolve));
  opening.result.close();
}

function timeVisit({ browser }: BenchFixture): Promise<number> {
  return timeOpening(browser, { isWorkerStopped: true }, timeDone);
}

function withOpenPulls<Result>(use: (fixture: BenchFixture) => Promise<Result>): Promise<Result> {
  const stage = gitHubStage();
  const firstNumber = 1 + REPORTED / ITEMS_ON_A_PULL_REQUEST / REPOSITORIES.length;
  for (const name of REPOSITORIES) stage.simulator.repository(name, { firstNumber });
  return withFixture(stage, FULL_INBOX, use);
}

/** Two browsers take turns, so that the machine's changing speed falls on both alike. */
export function measureFiveYears(rounds = ROUNDS): Promise<number> {
  return withOpenPulls((fresh) =>
    withOpenPulls(async (aged) => {
      await aged.driver.evaluate(addHistory, [
        DATABASE_NAME,
        REPOSITORIES,
        REPORTED,
        TRIAGED,
        ITEMS_ON_A_PULL_REQUEST,
      ] as [string, string[], number, number, number]);
      return medianOf(rounds, async () => (await timeVisit(aged)) / (await timeVisit(fresh)));
    }),
  );
}
