// Which measurement gives which figures, so that a run can leave out those that were not asked for.
import { azureDevOpsStage } from '@/tools/simulators/azure-devops/stage';
import { gitHubStage } from '@/tools/simulators/github/stage';
import { gitLabStage } from '@/tools/simulators/gitlab/stage';
import { measureBacklog } from './backlog';
import { measureBundles } from './bundles';
import { measureDebt } from './debt';
import { measureEncoderMemory } from './encoder-memory';
import { measureEncoderUse } from './encoder-use';
import type { Key } from './figures';
import { measureColdScan, measureGrowth } from './first-scan';
import { measureFiveYears } from './history';
import { measureHour } from './hour';
import { TENFOLD_LOAD, USUAL_LOAD } from './load';
import { measureLongComments } from './long-comments';
import { measureManyItems } from './many-items';
import { measureAzurePeak, measureGitLabPeak, measureManyProjects } from './pacing';
import { measurePopup } from './popup';

interface RunOptions {
  /** Replaces the number of runs that a median is taken of. */
  runs: number | undefined;
  /** Adds a line under the table. */
  note(line: string): void;
}

interface Measurement<Keys extends Key = Key> {
  name: string;
  keys: Keys[];
  run(options: RunOptions): Promise<Record<NoInfer<Keys>, number>>;
}

const measurement = <Keys extends Key>(
  name: string,
  keys: Keys[],
  run: Measurement<Keys>['run'],
): Measurement<Keys> => ({
  name,
  keys,
  run,
});

const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0);
const mean = (numbers: number[]): number => sum(numbers) / numbers.length;
const ms = (milliseconds: number): string => `${Math.round(milliseconds)} ms`;
const mb = (bytes: number): string => `${(bytes / 1e6).toFixed(1)} MB`;

export const MEASUREMENTS = [
  measurement('Sizes', ['popupGzipKb', 'contentGzipKb', 'workerKb', 'zipMb'], async () => measureBundles()),
  measurement('Long comments', ['longCommentRatio'], async ({ note }) => {
    const { worstMs, worstRatio } = measureLongComments();
    note(`A comment of 65,000 characters: at worst ${ms(worstMs)}.`);
    return { longCommentRatio: worstRatio };
  }),
  measurement('A debt check', ['debtMsPer10kLines'], async ({ runs, note }) => {
    const { medianMs, firstMs } = await measureDebt(runs);
    note(`A page's first debt check: ${ms(firstMs)}.`);
    return { debtMsPer10kLines: medianMs };
  }),
  measurement(
    'First scans',
    ['githubColdRequests', 'coldScanVsBaseline', 'coldScanSettledVsBaseline'],
    async ({ runs, note }) => {
      const { requests, listedMs, settledMs, baselineMs } = await measureColdScan(runs);
      note(
        `First scan of 60: listed in ${ms(listedMs)}, settled in ${ms(settledMs)}. The baseline: ${ms(baselineMs)}.`,
      );
      return {
        githubColdRequests: requests,
        coldScanVsBaseline: listedMs / baselineMs,
        coldScanSettledVsBaseline: settledMs / baselineMs,
      };
    },
  ),
  measurement('The encoder in later scans', ['encoderLoadsIdleScan', 'encoderRunsOneNewComment'], measureEncoderUse),
  measurement("The encoder's memory", ['encoderPeakMb', 'encoderKeptMb'], measureEncoderMemory),
  measurement('The popup', ['popupVsEmptyPage', 'popupVsEmptyPageWhileEncoding'], async ({ runs, note }) => {
    const { atRest, whileEncoding } = await measurePopup(runs);
    note(`The popup: ${ms(atRest.popupMs)} at rest, and ${ms(whileEncoding.popupMs)} while the encoder works.`);
    return { popupVsEmptyPage: atRest.ratio, popupVsEmptyPageWhileEncoding: whileEncoding.ratio };
  }),
  measurement('First scans of 60 and of 600', ['tenfoldTimeRatio', 'tenfoldMemoryRatio'], async ({ runs, note }) => {
    const usual = await measureGrowth(USUAL_LOAD, runs ?? 9);
    const tenfold = await measureGrowth(TENFOLD_LOAD, runs ?? 3);
    note(`First scan of 600: ${ms(tenfold.milliseconds)}, peak heap ${mb(tenfold.peakHeapBytes)}.`);
    return {
      tenfoldTimeRatio: tenfold.milliseconds / usual.milliseconds,
      tenfoldMemoryRatio: tenfold.peakHeapBytes / usual.peakHeapBytes,
    };
  }),
  measurement(
    'An hour on each forge',
    ['githubIdleRequests', 'githubPointsPerHour', 'azureIdleRequests', 'gitlabIdleRequests', 'worstStalenessMinutes'],
    async ({ note }) => {
      const stage = gitHubStage();
      const github = await measureHour(stage, 10);
      const azure = await measureHour(azureDevOpsStage(), 0);
      const gitlab = await measureHour(gitLabStage(), 0);
      note(`Requests of a scan on GitHub, mean over the hour: ${mean(github.requests)}.`);
      return {
        githubIdleRequests: github.requests[0] ?? Number.NaN,
        githubPointsPerHour: sum(stage.simulator.requests.map(({ points }) => points)),
        azureIdleRequests: mean(azure.requests),
        gitlabIdleRequests: mean(gitlab.requests),
        worstStalenessMinutes: Math.max(...[github, azure, gitlab].map((hour) => hour.worstStalenessMinutes)),
      };
    },
  ),
  measurement('A backlog of 1,000', ['backlogMsPer1000Pulls', 'backlogRequestsPer1000Pulls'], async ({ note }) => {
    const { milliseconds, requests, sweepMs } = await measureBacklog();
    note(`A cycle of the backlog with its sweep, waiting for the forge included: ${ms(sweepMs)}.`);
    return { backlogMsPer1000Pulls: milliseconds, backlogRequestsPer1000Pulls: requests };
  }),
  measurement('A first scan on a free GitLab.com account', ['gitlabPeakRequestsPerMinute'], async () => ({
    gitlabPeakRequestsPerMinute: await measureGitLabPeak(),
  })),
  measurement('An hour with 250 GitLab projects', ['gitlabRequestsPerHour250Projects'], async () => ({
    gitlabRequestsPerHour250Projects: await measureManyProjects(),
  })),
  measurement('800 pull requests on Azure DevOps', ['azurePeakRequestsPer5Minutes'], async () => ({
    azurePeakRequestsPer5Minutes: await measureAzurePeak(),
  })),
  measurement('The popup after five years', ['popupFiveYearsRatio'], async ({ runs }) => ({
    popupFiveYearsRatio: await measureFiveYears(runs),
  })),
  measurement('The popup with 1,000 items', ['popup1000ItemsRatio', 'triage1000ItemsRatio'], async ({ runs, note }) => {
    const { few, many } = await measureManyItems(runs);
    note(
      `With 20 and with 1,000 items: ${ms(few.openingMs)} and ${ms(many.openingMs)} to open, ${ms(few.doneMs)} and ${ms(many.doneMs)} for Done.`,
    );
    return { popup1000ItemsRatio: many.openingMs / few.openingMs, triage1000ItemsRatio: many.doneMs / few.doneMs };
  }),
];
