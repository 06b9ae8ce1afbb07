import { describe, expect, it } from 'vitest';
import { changeSettings } from '@/lib/core/settings/store';
import { describeProblem } from '@/lib/integrations/forges/problem-strings';
import { FAULTS, fillDisk, hurryHangs, unreliable } from '@/tests/support/faults';
import { DAY, MINUTE, NOW, numbersOf, pass, radar, scanned, setUp, start } from '@/tests/support/forges';
import { STAGES } from '@/tools/simulators/stages';

const HOUR = 60 * MINUTE;

/** A question in each of these repositories, already scanned. */
async function asked(forge, repositories = ['sample/app']) {
  const stage = STAGES[forge]();
  const front = unreliable(stage.simulator);
  await start(front);
  hurryHangs();
  const pulls = repositories.map((name) => stage.open(name, { author: 'you', createdAt: NOW - DAY }));
  const threads = pulls.map((pull) => pull.openThread('a.ts'));
  for (const thread of threads) thread.reply('kim', 'Why?', NOW - HOUR);
  await setUp(stage.simulator, { typed: repositories.join() });
  await scanned();
  pass(3 * MINUTE);
  return { stage, simulator: stage.simulator, front, pulls, threads };
}

const causesOf = ({ health }) => [...new Set(health.problems?.map(({ cause }) => cause))];

async function requestsInScan(simulator) {
  simulator.requests.length = 0;
  await scanned();
  return simulator.requests.length;
}

describe.each(Object.keys(STAGES))('on %s', (forge) => {
  it.each([
    ['server error', 'unavailable'],
    ['gateway time-out', 'timed-out'],
    ['maintenance', 'overloaded'],
    ['too many requests', 'rate-limited'],
    // Azure DevOps answers a bad token with its sign-in page.
    ['a page for an answer', 'proxy-page'],
    ['cut mid-body', 'cut-off'],
    ['hang mid-body', 'cut-off'],
    ['revoked token', 'token-rejected'],
    ...(forge === 'github'
      ? [
          ['primary limit', 'rate-limited'],
          ['secondary limit', 'rate-limited'],
          ['query time-out', 'timed-out'],
          ['null node', 'unreadable'],
          ['lapsed SSO', 'sso-required'],
        ]
      : []),
  ])('%s is named as %s, keeps the items, and passes', async (fault, cause) => {
    const { front } = await asked(forge);
    front.tamper = FAULTS[fault];
    const failed = await scanned();
    expect(causesOf(failed)).toEqual([cause]);
    expect(failed).toMatchObject({ awaiting: [{ stale: true }], badge: { text: '1!' } });
    front.tamper = null;
    pass(6 * MINUTE);
    expect(await scanned()).toMatchObject({ awaiting: [{ stale: false }], health: { state: 'complete' } });
  });

  it('a forge that keeps failing slowly is left for the next scan', async () => {
    const { stage, simulator, front } = await asked(forge);
    for (let n = 0; n < 100; n++) stage.open('sample/app', { author: 'kim', createdAt: NOW });
    front.tamper = (reply, { url, body }) => {
      if (!/threads|discussions/.test(url.pathname) && !body.includes('query Conversations')) return reply;
      pass(25_000);
      return FAULTS['gateway time-out']();
    };
    expect(await requestsInScan(simulator)).toBeLessThan(16);
    expect(causesOf(await radar())).toContain('overloaded');
  });

  it.each([
    ['before', (log) => `@you why does this fail?\n\n${log}`],
    ['after', (log) => `${log}\n\n@you why does this fail?`],
    ['far behind', (log) => `${log}\n\n${'The run took a while. '.repeat(7000)}\n\n@you why does this fail?`],
  ])('reads a question %s 213,000 characters of log', async (_where, around) => {
    const { pulls } = await asked(forge, ['sample/app']);
    pulls[0].comment('alex', around(`\`\`\`\n${'a line of a log\n'.repeat(13_313)}\`\`\``));
    const { health, awaiting } = await scanned();
    expect([health.state, awaiting[0].items.at(-1).words]).toEqual([
      'complete',
      expect.stringContaining('why does this fail?'),
    ]);
  });

  it('a pull request with too many comments is refused without paging, and can be done without', async () => {
    const { simulator, pulls } = await asked(forge, ['sample/app', 'sample/docs']);
    for (let count = 0; count <= 5000; count++) pulls[0].comment('kim', 'Noted.');
    expect(await requestsInScan(simulator)).toBeLessThan(14);
    const { health, awaiting } = await radar();
    expect(health.problems).toMatchObject([
      { cause: 'too-many-comments', subject: { name: expect.stringMatching(/app#1$/) } },
    ]);
    expect(describeProblem(health.problems[0], NOW).cause).toMatch(/app#1 has more than 5,000 /);
    expect(awaiting.map(({ stale }) => stale).sort()).toEqual([false, true]);

    const [{ site, subject }] = health.problems;
    await changeSettings(() => ({ doneWithout: [{ site, name: subject.name }] }));
    expect(await scanned()).toMatchObject({ health: { state: 'complete' }, awaiting: [{ stale: false }] });
  });
});

describe('backing off', () => {
  it.each([
    ['seconds', '600'],
    ['a date', new Date(NOW + 13 * MINUTE).toUTCString()],
  ])('obeys Retry-After as %s', async (_form, retryAfter) => {
    const { simulator, front } = await asked('gitlab');
    front.tamper = () => ({ status: 429, headers: { 'retry-after': retryAfter }, body: '' });
    expect((await scanned()).health.problems).toMatchObject([{ at: NOW + 13 * MINUTE }]);
    front.tamper = null;
    pass(9 * MINUTE);
    expect(await requestsInScan(simulator)).toBe(0);
    expect(causesOf(await radar())).toEqual(['rate-limited']);
    pass(MINUTE);
    expect((await scanned()).health.state).toBe('complete');
  });

  it('obeys a Retry-After that comes beside a good answer', async () => {
    const { simulator, front } = await asked('azure-devops');
    front.tamper = (reply) => ({ ...reply, headers: { 'retry-after': '30' } });
    expect(await requestsInScan(simulator)).toBe(2);
    expect(simulator.requests[1].at - simulator.requests[0].at).toBe(30_000);

    front.tamper = (reply) => ({ ...reply, headers: { 'retry-after': '300' } });
    expect(await requestsInScan(simulator)).toBe(1);
    expect((await radar()).health.problems).toMatchObject([{ cause: 'rate-limited', at: Date.now() + 300_000 }]);
  });

  it('doubles while the limit keeps coming back, up to an hour', async () => {
    const { front } = await asked('github');
    front.tamper = FAULTS['secondary limit'];
    const minutes = [];
    while (minutes.length < 8) {
      const [{ at }] = (await scanned()).health.problems;
      minutes.push((at - Date.now()) / MINUTE);
      pass(at - Date.now());
    }
    expect(minutes).toEqual([1, 2, 4, 8, 16, 32, 60, 60]);
  });

  it("takes GitHub's reset time by GitHub's clock", async () => {
    const { front } = await asked('github');
    const there = Date.now() - 5 * HOUR;
    const headers = { date: new Date(there).toUTCString(), 'x-ratelimit-reset': String(there / 1000 + 600) };
    front.tamper = () => ({ ...FAULTS['primary limit'](), headers });
    expect((await scanned()).health.problems).toMatchObject([{ at: Date.now() + 10 * MINUTE }]);
  });

  it('pauses one account, while another on the same host goes on', async () => {
    const { simulator, front, threads } = await asked('github');
    const [limited] = simulator.tokens;
    await setUp(simulator, { token: simulator.token('you') });
    front.tamper = (reply, { headers }) =>
      headers.authorization.endsWith(limited.value) ? FAULTS['too many requests']() : reply;
    await scanned();
    threads[0].setResolved(true);
    simulator.requests.length = 0;
    expect((await scanned()).awaiting).toEqual([]);
    expect(simulator.requests.filter(({ headers }) => headers.authorization.endsWith(limited.value))).toEqual([]);
  });
});

describe('a clock that is set back', () => {
  it('ends an all clear and a pause, and hides no pull request', async () => {
    const { front, threads } = await asked('github');
    threads[0].setResolved(true);
    expect((await scanned()).badge.text).toBe('');
    pass(-2 * DAY);
    expect((await radar()).health.state).toBe('unscanned');

    front.tamper = FAULTS['too many requests'];
    await scanned();
    front.tamper = null;
    threads[0].setResolved(false);
    pass(-HOUR);
    expect(await scanned()).toMatchObject({ awaiting: [{}], health: { state: 'complete' } });
  });
});

it('after a sleep, nothing is called clear until everything has been read', async () => {
  const { threads } = await asked('azure-devops');
  threads[0].setResolved(true);
  await scanned();
  threads[0].setResolved(false);
  pass(8 * HOUR);
  expect((await radar()).badge.text).toBe('…');
  expect(numbersOf((await scanned()).awaiting)).toEqual([1]);
});

it('a full disk is named, though nothing can be written', async () => {
  const { threads, pulls } = await asked('github');
  threads[0].setResolved(true);
  await scanned();
  pulls[0].comment('kim', 'When?');
  const free = fillDisk();
  const full = await scanned();
  expect([causesOf(full), full.badge.text]).toEqual([['disk-full'], '!']);
  free();
  expect(await scanned()).toMatchObject({ health: { state: 'complete' }, awaiting: [{}] });
});

it('an archived repository has nothing to answer, until it is brought back', async () => {
  const { simulator } = await asked('github', ['sample/app', 'sample/docs']);
  simulator.repository('sample/app', { archived: true });
  expect(await scanned()).toMatchObject({
    health: { state: 'complete' },
    snapshot: { pulls: [{ repository: { name: 'sample/docs' } }] },
  });
  simulator.repository('sample/app', { archived: false });
  expect((await scanned()).awaiting).toHaveLength(2);
});

it.each([
  ['azure-devops', ({ repositories }) => Object.assign(repositories[0], { name: 'store' })],
  ['gitlab', ({ projects }) => Object.assign(projects[0], { path: 'sample/store' })],
])('a renamed repository on %s is followed', async (forge, rename) => {
  const { simulator } = await asked(forge);
  rename(simulator);
  const { awaiting, health, snapshot } = await scanned();
  expect([health.state, awaiting[0].pull.url]).toEqual(['complete', expect.stringContaining('/store/')]);
  expect(snapshot.settings.repositories[0].name).toMatch(/\/store$/);
});

it('scans that a rate limit keeps cutting short reach every pull request in turn', async () => {
  const { stage, simulator, front } = await asked('azure-devops');
  for (let n = 0; n < 23; n++) stage.open('sample/app', { author: 'kim', createdAt: NOW });
  front.tamper = (reply) => (simulator.requests.length > 10 ? FAULTS['too many requests']() : reply);
  for (let scans = 0; scans < 4; scans++) {
    await requestsInScan(simulator);
    pass(HOUR);
  }
  expect((await radar()).snapshot.pulls).toHaveLength(24);
});
