import { expect, it } from 'vitest';
import { updateAccount } from '@/lib/integrations/forges/accounts/store';
import { DAY, MINUTE, NOW, numbersOf, pass, scanned, setUp, startGitHub } from '@/tests/support/forges';

async function withTwoTokens(settings) {
  const { github } = await startGitHub();
  const pull = github.pull('sample/app', { author: 'kim', createdAt: NOW - 6 * DAY });
  await setUp(github, settings);
  const { account } = await setUp(github, settings);
  return { github, pull, pauseSecond: () => updateAccount(account, { paused: true }) };
}

it("lists each user's older pull requests", async () => {
  const { github } = await startGitHub();
  for (const author of ['you', 'your-other-self'])
    github.pull('sample/app', { author, createdAt: NOW - 20 * DAY }).comment('kim', 'Why?');
  await setUp(github);
  await setUp(github, { token: github.token('your-other-self') });
  expect(numbersOf((await scanned()).older)).toEqual([1, 2]);
});

it('does not blame a paused account for a fault of the working one', async () => {
  const { github, pull, pauseSecond } = await withTwoTokens();
  pull.comment('kim', '@you why?');
  await pauseSecond();
  await scanned();
  pass(2 * DAY);
  github.intercept = ({ name }) => (name === 'Conversations' ? { status: 500, body: '' } : undefined);
  expect((await scanned()).health.problems).toMatchObject([{ cause: 'unavailable' }]);
});

it('drops a merged pull request although a paused account leaves a gap in the search', async () => {
  const { pull, pauseSecond } = await withTwoTokens({ involved: true });
  pull.requestReview('you');
  await pauseSecond();
  expect((await scanned()).toReview).toHaveLength(1);
  pull.merge();
  pass(12 * MINUTE);
  expect((await scanned()).snapshot.pulls).toEqual([]);
});

it('names the different causes of two accounts', async () => {
  const { github } = await withTwoTokens();
  github.tokens.pop();
  github.pointsLeft = 0;
  expect((await scanned()).health.problems.map(({ cause }) => cause).sort()).toEqual([
    'rate-limited',
    'token-rejected',
  ]);
});
