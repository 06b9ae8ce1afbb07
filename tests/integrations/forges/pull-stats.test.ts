import { describe, expect, it, vi } from 'vitest';
import { readPullStats } from '@/lib/integrations/forges/pull-stats';
import { DAY, HOUR, MINUTE, NOW, pass, scanned, setUp, signInAsOwn, signInTo, start } from '@/tests/support/forges';
import { STAGES } from '@/tools/simulators/stages';

const SIZE = { files: 3, additions: 120, deletions: 7 };

/** Results are remembered for a while, so each test starts later than the last. */
let testsStarted = 0;

async function startWithReviews(forge, { count = 1, tokenOf = (stage) => stage.token('you', 'write') } = {}) {
  const stage = STAGES[forge]();
  await start(stage.simulator);
  vi.setSystemTime(NOW + ++testsStarted * HOUR);
  const pulls = Array.from({ length: count }, () => {
    const pull = stage.open('shop/app', { author: 'kim', createdAt: NOW - DAY });
    pull.setSize(SIZE);
    pull.requestReview('you', { at: NOW - HOUR });
    return pull;
  });
  await setUp(stage.simulator, { typed: 'shop/app', token: tokenOf(stage) });
  const scan = async () => {
    const { snapshot, health } = await scanned({ everything: true });
    expect(health.state).toBe('complete');
    stage.simulator.requests.length = 0;
    return snapshot.pulls;
  };
  return { stage, simulator: stage.simulator, pulls, scan };
}

async function checksOf(pull) {
  pass(3 * MINUTE);
  return (await readPullStats(pull)).value.checks;
}

describe.each(Object.keys(STAGES))('on %s', (forge) => {
  it('keeps what a scan tells of the size while the review is requested, and never the checks', async () => {
    const { pulls, scan } = await startWithReviews(forge);
    pulls[0].setChecks('running');
    const [{ stats, verdict }] = await scan();
    expect(stats).toEqual({ github: SIZE, gitlab: { files: 3 } }[forge]);
    expect(verdict.reviewRequested.requestedAt).toBe(NOW - HOUR);
    pulls[0].vote('you', true);
    expect((await scan())[0].stats).toBeUndefined();
  });

  it('reads the size, and sees checks finish although nothing else has changed', async () => {
    const { simulator, pulls, scan } = await startWithReviews(forge);
    pulls[0].setChecks('running');
    const [pull] = await scan();
    const expected = { value: { ...(forge === 'azure-devops' ? { files: 3 } : SIZE), checks: 'running' } };
    expect([await readPullStats(pull), await readPullStats(pull)]).toEqual([expected, expected]);
    expect(simulator.requests).toHaveLength(forge === 'azure-devops' ? 4 : 1);
    for (const checks of ['failing', 'passing', undefined]) {
      pulls[0].setChecks(checks ?? null);
      expect(await checksOf(pull)).toBe(checks);
    }
    expect(simulator.requests.filter(({ isWrite }) => isWrite)).toEqual([]);
  });

  it('names a failure, and does not remember it', async () => {
    const { simulator, scan } = await startWithReviews(forge);
    const [pull] = await scan();
    simulator.intercept = () => ({ status: 500, body: {} });
    expect((await readPullStats(pull)).problem).toMatchObject({ cause: 'unavailable' });
    simulator.intercept = () => undefined;
    expect((await readPullStats(pull)).value.files).toBe(3);
  });
});

describe('on GitHub', () => {
  const privateToken = (simulator, details) => {
    simulator.organisation('shop', { members: ['you'] });
    simulator.repository('shop/app', { private: true });
    return simulator.token('you', { scopes: null, owner: 'shop', ...details });
  };

  it('reads 20 pull requests for one point, and loses only one that has gone', async () => {
    const { simulator, scan } = await startWithReviews('github', { count: 20 });
    const pulls = await scan();
    simulator.repository('shop/app').pulls.pop();
    const results = await Promise.all(pulls.map(readPullStats));
    expect(results.map(({ value, problem }) => value?.files ?? problem.cause)).toEqual([
      ...Array(19).fill(3),
      'not-found',
    ]);
    expect(simulator.requests.map(({ points }) => points)).toEqual([1]);
  });

  it.each([
    [[], undefined],
    [['statuses'], 'failing'],
  ])('scans whole with a fine-grained token that has the permissions %j', async (permissions, checks) => {
    const tokenOf = ({ simulator }) => privateToken(simulator, { permissions });
    const { simulator, scan } = await startWithReviews('github', { tokenOf });
    simulator.repository('shop/app').pulls[0].otherChecks.push({ name: 'lint', state: 'FAILURE', isRun: true });
    const [pull] = await scan();
    expect(await readPullStats(pull)).toEqual({ value: { ...SIZE, checks } });
  });

  it('reads each pull request with the account that can', async () => {
    const { stage, simulator, scan } = await startWithReviews('github', {
      tokenOf: (each) => privateToken(each.simulator),
    });
    simulator.organisation('bank', { members: ['you'] });
    simulator.repository('bank/app', { private: true });
    stage.open('bank/app', { author: 'kim', createdAt: NOW - DAY }).pushFiles({ 'a.ts': 'a\nb\n' });
    const token = simulator.token('you', { scopes: null, owner: 'bank' });
    await signInAsOwn(signInTo(simulator, token, { organisation: 'bank' }));
    await setUp(simulator, { token, organisation: 'bank' });
    const results = await Promise.all((await scan()).map(readPullStats));
    expect(results.map(({ value }) => value.additions)).toEqual([120, 2]);
  });

  it('marks a team as required if it is the only code owner', async () => {
    const { simulator, pulls, scan } = await startWithReviews('github', {
      tokenOf(stage) {
        stage.simulator.organisation('shop', { members: ['you'] });
        stage.simulator.teams.set('shop/core', ['you']);
        return stage.token('you', 'write');
      },
    });
    const repository = simulator.repository('shop/app', { protection: { codeOwners: true } });
    Object.assign(repository.pulls[0], { requests: [], requestEvents: [] });
    pulls[0].requestReview('shop/core', { asCodeOwner: true });
    expect((await scan())[0].verdict.reviewRequested).toMatchObject({ team: 'shop/core', required: true });
  });
});

describe('on Azure DevOps', () => {
  it('gives the worst of builds and statuses, and ignores the status of an earlier push', async () => {
    const { simulator, pulls, scan } = await startWithReviews('azure-devops');
    const [pull] = await scan();
    simulator.repository('shop/app', { minimumReviewers: 1, build: 'running' });
    expect(await checksOf(pull)).toBe('running');
    simulator.pulls[0].postStatus('failed', 'lint');
    simulator.pulls[0].postStatus('succeeded', 'test');
    expect(await checksOf(pull)).toBe('failing');
    pulls[0].push('kim');
    simulator.repository('shop/app', { minimumReviewers: 1, build: 'approved' });
    expect(await checksOf(pull)).toBe('passing');
  });

  it('needs no policy to mark a reviewer as required, and calls no checks passing that it cannot read', async () => {
    const { simulator, pulls, scan } = await startWithReviews('azure-devops');
    simulator.pulls[0].reviewer('you', { required: true });
    pulls[0].setChecks('passing');
    simulator.intercept = ({ name }) => (name.endsWith('evaluations') ? { status: 401, body: '' } : undefined);
    const [pull] = await scan();
    expect(pull.verdict.reviewRequested.required).toBe(true);
    expect(await readPullStats(pull)).toEqual({ value: { files: 3 } });
  });
});

describe('on GitLab', () => {
  it('does without lines where GraphQL is refused', async () => {
    const { simulator, pulls, scan } = await startWithReviews('gitlab');
    pulls[0].setChecks('failing');
    simulator.intercept = ({ name }) => (name.endsWith('graphql') ? { status: 403, body: {} } : undefined);
    expect(await readPullStats((await scan())[0])).toEqual({ value: { files: 3, checks: 'failing' } });
  });

  it('knows when a reviewer was asked whom no system note names', async () => {
    const { simulator, scan } = await startWithReviews('gitlab');
    simulator.mergeRequests[0].discussions.length = 0;
    expect((await scan())[0].verdict.reviewRequested.requestedAt).toBe(NOW - HOUR);
  });
});
