// The popup with 1,000 items, against the same with 20.
import { expect } from '@playwright/test';
import { awaitingIn } from '@/lib/features/radar/report/report';
import type { JudgedPull } from '@/lib/features/radar/types';
import { VIEWER } from '@/tools/cases/generated/conversations';
import { saveRepositories, untilScanned } from '@/tools/driver/radar';
import { stopWorker } from '@/tools/driver/worker';
import { gitHubStage } from '@/tools/simulators/github/stage';
import { type Connected, untilSettled, withAccount } from './fixture';
import { REPOSITORIES } from './load';
import { median, repeat } from './median';
import { timeOpening } from './popup';
import { timeDone } from './triage';

const FEW_ITEMS = 20;
const MANY_ITEMS = 1000;
const ROUNDS = 15;
const MINUTE = 60_000;

interface Times {
  openingMs: number;
  doneMs: number;
}

/** Each request is on a pull request of its own, which is the most for the popup to read, and folds nothing. */
function withItems<Result>(count: number, use: (connected: Connected) => Promise<Result>): Promise<Result> {
  const stage = gitHubStage();
  for (let index = 0; index < count; index++) {
    const createdAt = Date.now() - (index + 60) * MINUTE;
    const repository = REPOSITORIES[index % REPOSITORIES.length] ?? '';
    stage
      .open(repository, { author: VIEWER, title: `Move step ${index} of the checkout to the new queue`, createdAt })
      .openThread(`src/checkout/step-${index}.ts`)
      .reply(`sample-reviewer-${index % 40}`, 'Could you add a test for an empty cart?', createdAt + MINUTE);
  }
  return withAccount(stage, async (connected) => {
    const { driver, read } = connected;
    await saveRepositories(driver, REPOSITORIES, stage.site);
    await untilScanned(driver, 300_000);
    await driver.goto(new URL('manifest.json', driver.url()).href);
    await untilSettled(connected);
    expect((await read<JudgedPull>('verdicts')).flatMap((pull) => awaitingIn(pull))).toHaveLength(count);
    return use(connected);
  });
}

async function timeVisit({ browser, driver }: Connected): Promise<Times> {
  let doneMs = Number.NaN;
  const openingMs = await timeOpening(browser, { isWorkerStopped: true }, async (popup) => {
    doneMs = await timeDone(popup);
    return 0;
  });
  // The worker is still busy with the presses, which would slow the other browser's turn.
  await stopWorker(driver);
  return { openingMs, doneMs };
}

/** The first visit of a turn is not counted, since it bears what is left of the other browser's work. */
async function timeTurn(connected: Connected): Promise<Times> {
  await timeVisit(connected);
  return timeVisit(connected);
}

/** Two browsers take turns, so that the machine's changing speed falls on both alike. */
export function measureManyItems(rounds = ROUNDS): Promise<Record<'few' | 'many', Times>> {
  const medianTimes = (all: Times[]): Times => ({
    openingMs: median(all.map(({ openingMs }) => openingMs)),
    doneMs: median(all.map(({ doneMs }) => doneMs)),
  });
  return withItems(FEW_ITEMS, (few) =>
    withItems(MANY_ITEMS, async (many) => {
      const pairs = await repeat(rounds, async () => ({ few: await timeTurn(few), many: await timeTurn(many) }));
      return { few: medianTimes(pairs.map((pair) => pair.few)), many: medianTimes(pairs.map((pair) => pair.many)) };
    }),
  );
}
