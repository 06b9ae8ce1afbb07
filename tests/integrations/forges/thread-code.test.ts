import { describe, expect, it } from 'vitest';
import { updateAccount } from '@/lib/integrations/forges/accounts/store';
import { describeProblem } from '@/lib/integrations/forges/problem-strings';
import { readConversation } from '@/lib/integrations/forges/sync/conversation-store';
import { readThreadCode, suggestedEditOf } from '@/lib/integrations/forges/thread-code';
import { DAY, MINUTE, NOW, pass, scanned, setUp, start } from '@/tests/support/forges';
import { STAGES } from '@/tools/simulators/stages';

const linesOf = (name, count = 30) => Array.from({ length: count }, (_, index) => `${name} ${index + 1}`);
const fileOf = (name, count) => `${linesOf(name, count).join('\n')}\n`;
const CHANGED = { before: fileOf('old'), after: fileOf('new') };

async function startWithPull(forge, tokenOf = (stage) => stage.token('you', 'write')) {
  const stage = STAGES[forge]();
  await start(stage.simulator);
  const pull = stage.open('shop/app', { author: 'you', createdAt: NOW - DAY });
  const { account } = await setUp(stage.simulator, { typed: 'shop/app', token: tokenOf(stage) });
  const ask = (place, path = 'src/a.ts') => {
    const thread = pull.openThread(path, place);
    thread.reply('kim', 'Why is this needed?');
    return thread;
  };
  /** Scans, and gives the stored conversation. The simulator then has only the requests that follow. */
  const stored = async () => {
    pass(2 * MINUTE);
    const { snapshot, health } = await scanned();
    expect(health.state).toBe('complete');
    stage.simulator.requests.length = 0;
    return readConversation(snapshot.pulls[0]);
  };
  return { stage, simulator: stage.simulator, account, pull, ask, stored };
}

const codeOf = async (pull, index = 0) => (await readThreadCode(pull, pull.threads[index])).value;
const commented = ({ lines }) => lines.filter((line) => line.isCommented).map(({ number, text }) => [number, text]);
const edit = (pull, code, content, info = 'suggestion') =>
  suggestedEditOf({ info, content }, pull.repository.forge, pull.threads[0], code);

describe.each(Object.keys(STAGES))('on %s', (forge) => {
  it('gives a line, a range and a removed line, with what precedes them', async () => {
    const { ask, stored } = await startWithPull(forge);
    ask({ ...CHANGED, line: 10 });
    ask({ startLine: 20, line: 22 });
    ask({ side: 'old', line: 7 });
    const pull = await stored();
    expect(pull.threads.map(({ line }) => line)).toEqual([10, 22, 7]);
    const [line, range, removed] = [await codeOf(pull), await codeOf(pull, 1), await codeOf(pull, 2)];
    expect(line.lines.slice(0, 5).map(({ text }) => text)).toEqual(linesOf('new', 10).slice(5));
    expect(commented(line)).toEqual([[10, 'new 10']]);
    expect(commented(range).map(([number]) => number)).toEqual([20, 21, 22]);
    expect(removed.lines.filter(({ isCommented }) => isCommented)).toMatchObject([
      { change: 'removed', text: 'old 7' },
    ]);
  });

  it('shows the code as it was when the thread began', async () => {
    const { pull, ask, stored } = await startWithPull(forge);
    pull.pushFiles({ 'src/a.ts': fileOf('first') });
    ask({ line: 3 });
    pull.pushFiles({ 'src/a.ts': fileOf('second') });
    ask({ line: 3 });
    const read = await stored();
    expect([commented(await codeOf(read)), commented(await codeOf(read, 1))]).toEqual([
      [[3, 'first 3']],
      [[3, 'second 3']],
    ]);
  });

  it('reads a version of a file once for all its threads, and asks nothing for a whole file', async () => {
    const { simulator, ask, stored } = await startWithPull(forge);
    for (const line of [1, 2, 30]) ask({ ...CHANGED, line });
    ask(undefined, 'README.md');
    const pull = await stored();
    const codes = await Promise.all(pull.threads.map((_thread, index) => codeOf(pull, index)));
    expect(codes.map((code) => commented(code).length)).toEqual([1, 1, 1, 0]);
    expect([pull.threads[3].line, codes[3]]).toEqual([undefined, { path: 'README.md', lines: [] }]);
    await codeOf(pull);
    expect(simulator.requests).toHaveLength({ github: 0, 'azure-devops': 2, gitlab: 1 }[forge]);
  });

  it.each([
    ['binary', 'a\0b\n'],
    ['too-large', 'x\n'.repeat(300_000)],
    ['absent', undefined],
    ['absent', 'one line\n'],
  ])('says that a file is %s', async (missing, after) => {
    const { ask, stored } = await startWithPull(forge);
    ask({ line: 2, before: after, after, hunk: '' });
    expect(await codeOf(await stored())).toEqual({ path: 'src/a.ts', lines: [], missing });
  });

  it('shortens a long range and a minified line, and drops carriage returns', async () => {
    const { ask, stored } = await startWithPull(forge);
    ask({ startLine: 1, line: 300, after: `${linesOf('new', 299).join('\r\n')}\r\n${'x'.repeat(5000)}\r\n` });
    const { lines } = await codeOf(await stored());
    expect(lines.map(({ text }) => text)).toEqual([...linesOf('new', 299).slice(200), `${'x'.repeat(1000)}…`]);
  });

  it('names a failure, and reads again afterwards', async () => {
    const { stage, ask, stored } = await startWithPull(forge);
    ask({ ...CHANGED, line: 2, hunk: '' });
    const pull = await stored();
    const restore = stage.failRead('shop/app', 'src/a.ts');
    const { problem } = await readThreadCode(pull, pull.threads[0]);
    expect(problem).toMatchObject({ cause: 'unavailable', subject: { kind: 'pull-request' } });
    restore();
    expect(commented(await codeOf(pull))).toEqual([[2, 'new 2']]);
  });

  it('sends nothing with a paused account, or while the forge wants a pause', async () => {
    const { simulator, account, ask, stored } = await startWithPull(forge);
    ask({ ...CHANGED, line: 2, hunk: '' });
    const pull = await stored();
    const problemOf = async () => (await readThreadCode(pull, pull.threads[0])).problem;
    simulator.intercept = () => ({ status: 429, headers: { 'retry-after': '600' }, body: {} });
    expect([await problemOf(), await problemOf()]).toMatchObject(Array(2).fill({ cause: 'rate-limited' }));
    await updateAccount(account, { paused: true });
    expect(describeProblem(await problemOf(), NOW).fix).toMatch(/paused or disconnected\. Resume it/);
    expect(simulator.requests).toHaveLength(1);
  });

  it('turns a suggestion for whole lines into an edit, with or without carriage returns', async () => {
    const { ask, stored } = await startWithPull(forge);
    ask({ ...CHANGED, line: 10 });
    const pull = await stored();
    const code = await codeOf(pull);
    for (const content of ['a\n  b\n', 'a\r\n  b\r\n'])
      expect(edit(pull, code, content)).toEqual({ before: ['new 10'], after: ['a', '  b'] });
    expect(edit(pull, undefined, 'a\n')).toEqual({ before: [], after: ['a'] });
    expect(['ts', 'suggestions', ''].map((info) => edit(pull, code, 'a\n', info))).toEqual([null, null, null]);
  });

  it('gives each thread the id that the forge knows it by', async () => {
    const { ask, stored } = await startWithPull(forge);
    ask();
    const id = { github: /^PRRT_\d+$/, 'azure-devops': /^1$/, gitlab: /^\w{40}$/ }[forge];
    expect((await stored()).threads).toMatchObject([{ id: expect.stringMatching(id), canResolve: true }]);
  });
});

it.each([
  ['azure-devops', true],
  ['gitlab', false],
])('on %s, gives a top-level comment the thread that takes its replies', async (forge, canResolve) => {
  const { pull, stored } = await startWithPull(forge);
  pull.comment('kim', 'Why?');
  expect((await stored()).comments[0].thread).toEqual({ id: expect.any(String), canResolve });
});

it.each(['github', 'gitlab'])('on %s, says that a conversation is locked', async (forge) => {
  const { pull, stored } = await startWithPull(forge);
  expect((await stored()).locked).toBeUndefined();
  pull.setLocked(true);
  expect((await stored()).locked).toBe(true);
});

describe('on GitHub', () => {
  const pullOf = (github) => github.repository('shop/app').pulls[0];

  it('numbers a hunk’s lines on their own sides, and marks a range that starts on the other side', async () => {
    const { simulator, ask, stored } = await startWithPull('github');
    const hunk = '@@ -8,3 +18,4 @@ function a() {\n same\n-gone\n\\ No newline at end of file\n+come\n+too';
    ask({ startLine: 9, line: 20, hunk });
    const handle = simulator.handle.bind(simulator);
    simulator.handle = async (incoming) => {
      const reply = await handle(incoming);
      for (const thread of reply.body.data?.nodes?.[0].reviewThreads?.nodes ?? []) thread.startDiffSide = 'LEFT';
      return reply;
    };
    const pull = await stored();
    const code = await codeOf(pull);
    expect(code.lines.map(Object.values)).toEqual([
      ['unchanged', 18, 'same', false],
      ['removed', 9, 'gone', true],
      ['added', 19, 'come', true],
      ['added', 20, 'too', true],
    ]);
    expect(edit(pull, code, '')).toEqual({ before: ['come', 'too'], after: [] });
  });

  it('trusts the end of an old hunk over a line that it misses, and reads the file for an empty one', async () => {
    const { simulator, ask, stored } = await startWithPull('github');
    const hunk = '@@ -0,0 +1,30 @@\n+new 1\n+new 2\n+new 3';
    ask({ ...CHANGED, startLine: 2, line: 9, hunk });
    ask({ line: 2, hunk });
    ask({ line: 9, hunk: '' });
    const pull = await stored();
    expect(edit(pull, await codeOf(pull), 'a\n')).toEqual({ before: ['new 2', 'new 3'], after: ['a'] });
    expect(commented(await codeOf(pull, 1))).toEqual([[3, 'new 3']]);
    expect(commented(await codeOf(pull, 2))).toEqual([[9, 'new 9']]);
    expect(simulator.requests.map(({ name }) => name)).toEqual(['Blobs']);
  });

  it('does not pass part of a range off as all that a suggestion replaces', async () => {
    const { ask, stored } = await startWithPull('github');
    ask({ startLine: 1, line: 6, hunk: '@@ -5,1 +5,2 @@\n five\n+six' });
    const pull = await stored();
    expect(edit(pull, await codeOf(pull), '\n')).toEqual({ before: [], after: [''] });
  });

  it('gives the line that a thread has moved to, or its original one once it is outdated', async () => {
    const { simulator, ask, stored } = await startWithPull('github');
    ask({ ...CHANGED, line: 10 });
    const [thread] = pullOf(simulator).threads;
    thread.movedBy = 5;
    const moved = await stored();
    expect([moved.threads[0].line, commented(await codeOf(moved))]).toEqual([15, [[10, 'new 10']]]);
    pullOf(simulator).push('you', { changing: [thread] });
    expect((await stored()).threads).toMatchObject([{ line: 10, outdated: true }]);
  });

  it('stores only the end of an unresolved thread’s hunk, and reads a resolved one’s when asked', async () => {
    const { simulator, ask, stored } = await startWithPull('github');
    ask({ line: 1000, after: fileOf('new', 1000) });
    ask({ line: 500 }).setResolved(true);
    const pull = await stored();
    expect(JSON.stringify(pull).match(/new \d+/g)).toEqual(linesOf('new', 1000).slice(-5));
    expect(commented(await codeOf(pull, 1))).toEqual([[500, 'new 500']]);
    expect(simulator.requests.map(({ name }) => name)).toEqual(['ThreadHunk']);
  });

  it('downloads hunks only while one may be missing', async () => {
    const { simulator, ask, stored } = await startWithPull('github');
    ask({ ...CHANGED, line: 10 });
    const reopened = ask({ line: 20 });
    reopened.setResolved(true);
    const handle = simulator.handle.bind(simulator);
    let hasSentHunks = false;
    simulator.handle = async (incoming) => {
      const reply = await handle(incoming);
      hasSentHunks ||= JSON.stringify(reply.body).includes('diffHunk');
      return reply;
    };
    const scan = async () => {
      hasSentHunks = false;
      const { threads } = await stored();
      return [hasSentHunks, ...threads.map(({ hunk }) => hunk?.at(-1).text)];
    };
    expect(await scan()).toEqual([true, 'new 10', undefined]);
    expect(await scan()).toEqual([false, 'new 10', undefined]);
    // Reopening does not move the update time, so it is the scan after next that asks.
    reopened.setResolved(false);
    await scan();
    expect(await scan()).toEqual([true, 'new 10', 'new 20']);
    ask({ line: 30 });
    expect(await scan()).toEqual([true, 'new 10', 'new 20', 'new 30']);
  });

  it('gives hunks to a token that may not read code, and names the permission where the file is needed', async () => {
    const { ask, stored } = await startWithPull('github', ({ simulator }) => {
      simulator.organisation('shop', { members: ['you'] });
      simulator.repository('shop/app', { private: true });
      return simulator.token('you', { scopes: null, owner: 'shop', permissions: [] });
    });
    ask({ ...CHANGED, line: 10 });
    ask({ line: 20, hunk: '' });
    const pull = await stored();
    expect(commented(await codeOf(pull))).toEqual([[10, 'new 10']]);
    expect((await readThreadCode(pull, pull.threads[1])).problem).toMatchObject({ note: 'needs-contents' });
  });

  it('gives hunks on an older server', async () => {
    const { simulator, ask, stored } = await startWithPull('github');
    simulator.isOldServer = true;
    ask({ ...CHANGED, line: 10 });
    expect(commented(await codeOf(await stored()))).toEqual([[10, 'new 10']]);
  });

  it('says what the user may do, and that they have a pending review, even an empty one', async () => {
    const { simulator, pull, ask, stored } = await startWithPull('github');
    ask();
    pullOf(simulator).review('kim', 'PENDING');
    const open = await stored();
    expect([open.hasPendingReview, open.threads[0].canReply]).toEqual([undefined, true]);
    pullOf(simulator).review('you', 'PENDING');
    simulator.repository('shop/app', { readers: ['you'] });
    pull.setLocked(true);
    expect(await stored()).toMatchObject({ hasPendingReview: true, threads: [{ canReply: false, canResolve: true }] });
    pullOf(simulator).author = simulator.user('alex');
    expect((await stored()).threads[0].canResolve).toBe(false);
  });
});

describe('on Azure DevOps', () => {
  it.each([
    [{ line: 10, columns: { start: 1, end: 4 } }, 'next\n', ['new 10'], ['next 10']],
    [{ line: 10, columns: { start: 4, end: 7 } }, '', ['new 10'], ['new']],
    [{ line: 10, columns: { start: 0, end: 2 ** 31 - 1 } }, 'a\n', ['new 10'], ['a']],
    [{ startLine: 9, line: 10, columns: { start: 5, end: 4 } }, 'a\nb\n', ['new 9', 'new 10'], ['new a', 'b 10']],
  ])('replaces only the characters of %j', async (place, content, before, after) => {
    const { ask, stored } = await startWithPull('azure-devops');
    ask({ ...CHANGED, ...place });
    const pull = await stored();
    expect(edit(pull, await codeOf(pull), content)).toEqual({ before, after });
  });

  it('does not count a line at whose start the span ends', async () => {
    const { ask, stored } = await startWithPull('azure-devops');
    ask({ ...CHANGED, startLine: 9, line: 10, columns: { start: 1, end: 1 } });
    const pull = await stored();
    expect([pull.threads[0].line, commented(await codeOf(pull))]).toEqual([9, [[9, 'new 9']]]);
  });

  it('finds the push on the left of a comparison, and that of a thread which names none', async () => {
    const { simulator, pull, ask, stored } = await startWithPull('azure-devops');
    const push = (name) => {
      pass(MINUTE);
      pull.pushFiles({ 'src/a.ts': fileOf(name) });
      pass(MINUTE);
    };
    push('second');
    push('third');
    ask({ side: 'old', line: 1 });
    ask({ line: 1 });
    push('fourth');
    const [left, unnamed] = simulator.pulls[0].threads.filter(({ path }) => path);
    [left.comparedWith, unnamed.comparedWith] = [2, null];
    const read = await stored();
    expect([commented(await codeOf(read)), commented(await codeOf(read, 1))]).toEqual([
      [[1, 'second 1']],
      [[1, 'third 1']],
    ]);
  });
});

describe('on GitLab', () => {
  it.each([
    ['suggestion:-0+0', 10, 10],
    ['suggestion:-2+15', 8, 25],
    ['suggestion:-50+0', 1, 10],
    ['suggestion:-0+999', 10, 110],
  ])('lets %s replace lines %i to %i', async (info, first, last) => {
    const { ask, stored } = await startWithPull('gitlab');
    ask({ startLine: 9, line: 10, after: fileOf('new', 200) });
    const pull = await stored();
    expect(edit(pull, await codeOf(pull), '', info)).toEqual({
      before: linesOf('new', last).slice(first - 1),
      after: [],
    });
  });

  it('reads a removed line of a renamed file under its old path', async () => {
    const { simulator, ask, stored } = await startWithPull('gitlab');
    ask({ side: 'old', line: 4, before: fileOf('old') }, 'src/old.ts');
    Object.assign(simulator.mergeRequests[0].discussions[0], { path: 'src/new.ts', oldPath: 'src/old.ts' });
    const code = await codeOf(await stored());
    expect([code.path, commented(code)]).toEqual(['src/new.ts', [[4, 'old 4']]]);
  });
});
