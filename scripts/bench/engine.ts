// The time to judge a thousand pull requests and make their report, with nothing cached and no network.
import { build } from 'vite';
import type { Account } from '../../lib/model/account';
import type { PullRequest } from '../../lib/model/conversation';
import type { JudgedPull, Snapshot } from '../../lib/model/records';
import { DEFAULT_SETTINGS } from '../../lib/store/settings';
import { actorNamed } from '../support/cases';
import { sampleConversation, VIEWER } from './conversations';
import { OPENED_AT, toSamplePull } from './sample-pull';

const PULLS = 1000;
const RUNS = 7;
const NOW = OPENED_AT + 24 * 60 * 60_000;

/** A module as the production build has it. `tsx` names every closure as it is made, which would be timed too. */
export async function importBuilt<Module>(entry: string): Promise<Module> {
  const result = await build({
    configFile: false,
    logLevel: 'silent',
    build: { write: false, target: 'es2023', lib: { entry, formats: ['es'] } },
  });
  const [bundle] = [result].flat();
  if (!bundle || !('output' in bundle)) throw new Error(`${entry} was not built.`);
  return import(`data:text/javascript;base64,${Buffer.from(bundle.output[0].code).toString('base64')}`);
}

function snapshotOf(pulls: JudgedPull[]): Snapshot {
  const site = 'https://github.com';
  const account: Account = {
    id: 'sample',
    forge: 'github',
    host: 'github.com',
    site,
    baseUrl: site,
    browserSignIn: false,
    paused: false,
    user: actorNamed(VIEWER),
    teams: [],
    organisation: null,
    expiresAt: null,
    addedAt: OPENED_AT,
    connectedAt: OPENED_AT,
    checkedAt: OPENED_AT,
  };
  const scan = { startedAt: NOW, progress: null, finished: null, lastCompleteAt: null };
  return {
    settings: { ...DEFAULT_SETTINGS, involved: [site] },
    accounts: [account],
    pulls,
    scan,
    scanning: false,
    triage: [],
  };
}

/** One in six awaits the viewer, as often on their own pull request as on another's. */
function isAwaiting(index: number): boolean {
  return index % 12 === 0 || index % 12 === 7;
}

/** The median, in milliseconds. Each run has conversations of its own. */
export async function measureEngine(): Promise<number> {
  const { judge } = await importBuilt<typeof import('../../lib/feedback/judge')>('lib/feedback/judge.ts');
  const { buildReport } = await importBuilt<typeof import('../../lib/report/report')>('lib/report/report.ts');
  const viewer = [actorNamed(VIEWER)];
  const toJudged = (pull: PullRequest): JudgedPull => {
    const { id, repository, number, url, createdAt, revision, title, author, draft } = pull;
    const ref = { id, repository, number, url, createdAt, revision };
    const verdict = judge(pull, viewer);
    return {
      ...ref,
      title,
      author: author?.handle ?? null,
      draft,
      verdict,
      judgedWith: '',
      readAt: NOW,
      tracked: true,
    };
  };

  const times = Array.from({ length: RUNS }, (_each, run) => {
    const indices = Array.from({ length: PULLS }, (_pull, at) => run * PULLS + at);
    const made = indices.map((index) =>
      toSamplePull(sampleConversation(index, { awaiting: isAwaiting(index) }), index + 1),
    );
    // As a reader or the store hands them over: copied, and so with none of the text still in pieces.
    const pulls = structuredClone(made);
    const start = performance.now();
    const { awaiting } = buildReport(snapshotOf(pulls.map(toJudged)), NOW);
    const ms = performance.now() - start;
    const expected = indices.filter(isAwaiting).length;
    if (awaiting.length !== expected)
      throw new Error(`The report has ${awaiting.length} pull requests, not ${expected}.`);
    return ms;
  });
  return times.sort((a, b) => a - b)[Math.floor(RUNS / 2)] ?? Number.NaN;
}
