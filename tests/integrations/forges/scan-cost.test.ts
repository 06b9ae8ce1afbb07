import { expect, it } from 'vitest';
import { DAY, MINUTE, NOW, pass, scanned, setUp, start } from '@/tests/support/forges';
import { STAGES } from '@/tools/simulators/stages';

const FILE = Array.from({ length: 300 }, (_, index) => `const sample${index + 1} = ${index + 1};\n`).join('');

/** Twelve pull requests with threads on code, half of them the user's own and half awaiting their review. */
async function startBusy(forge) {
  const stage = STAGES[forge]();
  await start(stage.simulator);
  const threads = Array.from({ length: 12 }, (_, index) => {
    const pull = stage.open('shop/app', { author: index % 2 ? 'you' : 'kim', createdAt: NOW - DAY });
    if (index % 2 === 0) pull.requestReview('you', { at: NOW - DAY });
    pull.setChecks('running');
    return [100, 200, 300].map((line) => {
      const thread = pull.openThread('a.ts', { line, after: FILE });
      thread.reply('alex', 'Could you add a test for this?', NOW - DAY);
      return thread;
    });
  });
  await setUp(stage.simulator, { typed: 'shop/app' });
  return { simulator: stage.simulator, threads };
}

async function costOfScan({ requests }) {
  requests.length = 0;
  expect((await scanned()).health.state).toBe('complete');
  pass(5 * MINUTE);
  return [requests.length, requests.reduce((sum, { points = 0 }) => sum + points, 0)];
}

// Each pair is requests and points, and is what the conversations alone cost.
it.each([
  ['github', { first: [2, 6], idle: [2, 2], afterReply: [2, 3] }],
  ['azure-devops', { first: [13, 0], idle: [7, 0], afterReply: [13, 0] }],
  ['gitlab', { first: [64, 0], idle: [8, 0], afterReply: [20, 0] }],
])('spends nothing in a scan of %s on code, sizes or checks', async (forge, expected) => {
  const { simulator, threads } = await startBusy(forge);
  const first = await costOfScan(simulator);
  const idle = await costOfScan(simulator);
  threads[1][0].reply('kim', 'And why is it needed?');
  pass(2 * MINUTE);
  const afterReply = await costOfScan(simulator);
  expect({ first, idle, afterReply }).toEqual(expected);
});
