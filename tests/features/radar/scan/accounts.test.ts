import { describe, expect, it } from 'vitest';
import { onlyNew } from '@/lib/features/radar/report/report';
import { emptyLine, skippedAccountLines } from '@/lib/features/radar/report/strings';
import { markReported, readLedger } from '@/lib/features/radar/store/ledger';
import { signIn } from '@/lib/integrations/forges/accounts/sign-in';
import { updateAccount } from '@/lib/integrations/forges/accounts/store';
import { NOW, scanned, setUp, signInTo, startGitHub } from '@/tests/support/forges';

/** Two fine-grained tokens, each for one organisation, and a public repository that both can see. */
async function withTwoTokens(involved) {
  const { github } = await startGitHub();
  const tokens = ['one', 'two'].map((owner) => {
    github.organisation(owner, { members: ['you'], publicMembers: ['you'] });
    github.repository(`${owner}/app`, { private: true });
    return github.token('you', { scopes: null, owner });
  });
  const pulls = ['one/app', 'two/app', 'public/app'].map((name) => github.pull(name, { author: 'you' }));
  for (const pull of pulls) pull.comment('kim', 'Why?');
  const doneWithout = [{ site: 'https://github.com', name: 'you' }];
  const { account } = await setUp(github, { token: tokens[0], organisation: 'one' });
  await setUp(github, { token: tokens[1], organisation: 'two', involved, doneWithout });
  return { github, pulls, account, first: await scanned() };
}

const states = ({ awaiting }) =>
  awaiting.map(({ pull, stale }) => `${pull.repository.name}${stale ? ' stale' : ''}`).sort();

describe.each([false, true])('with two tokens on one host (involved: %s)', (involved) => {
  it('each fills the gaps of the other, and nothing is listed twice', async () => {
    const { first } = await withTwoTokens(involved);
    expect([states(first), first.health.state]).toEqual([['one/app', 'public/app', 'two/app'], 'complete']);
  });

  it('one that fails is named, and only what it alone could read is stale', async () => {
    const { github, pulls } = await withTwoTokens(involved);
    github.tokens.shift();
    pulls[1].merge();
    const report = await scanned();
    expect(states(report)).toEqual(['one/app stale', 'public/app']);
    expect(report.health.problems).toMatchObject([{ cause: 'token-rejected', subject: { name: 'github.com (one)' } }]);
  });

  it('one that is paused is not used, and the report names it in place of an all clear', async () => {
    const { github, account } = await withTwoTokens(involved);
    await updateAccount(account, { paused: true });
    github.requests.length = 0;
    const report = await scanned();
    expect([states(report), report.badge.text]).toEqual([['one/app stale', 'public/app', 'two/app'], '3']);
    expect(github.requests.map(({ headers }) => headers.authorization)).not.toContain(
      `token ${github.tokens[0].value}`,
    );
    expect(skippedAccountLines(report.snapshot)).toEqual(['github.com (one) is paused.']);
    expect(emptyLine('new', report.snapshot)).not.toMatch(/No new human/);
  });
});

it('replacing a token keeps the ledger, the list and the other account', async () => {
  const { github, account, first } = await withTwoTokens(false);
  const items = first.awaiting.flatMap((entry) => entry.items);
  await markReported(items, NOW);
  github.tokens.shift();
  await signIn(
    signInTo(github, github.token('you', { scopes: null, owner: 'one' }), {
      organisation: 'one',
      replaces: account.id,
    }),
  );

  const { awaiting, snapshot, health } = await scanned();
  expect([awaiting.length, snapshot.accounts.length, health.state]).toEqual([3, 2, 'complete']);
  expect(onlyNew(awaiting, await readLedger(items.map(({ key }) => key)))).toEqual([]);
});

it('a host that the browser forbids gets no request', async () => {
  const { github } = await withTwoTokens(false);
  github.requests.length = 0;
  const { health } = await scanned({ mayReach: async () => false });
  expect([health.problems[0].cause, github.requests]).toEqual(['permission-missing', []]);
});

describe("what is asked of one of the token's teams", () => {
  async function withTeam(arrange) {
    const { github } = await startGitHub();
    github.teams.set('sample/core', ['you']).set('sample/other', ['alex']);
    arrange(github.pull('sample/app', { author: 'kim' }));
    await setUp(github);
    const { awaiting, viaTeam, toReview } = await scanned();
    return Object.entries({ awaiting, viaTeam, toReview }).flatMap(([list, { length }]) => (length ? list : []));
  }

  it.each([
    [['viaTeam'], (pull) => pull.comment('kim', '@Sample/core is this final?')],
    [['awaiting'], (pull) => pull.comment('kim', '@sample/core @you is this final?')],
    [[], (pull) => pull.comment('kim', '@sample/other is this final?')],
    [[], (pull) => pull.comment('you', '@sample/core is this final?')],
    [[], (pull) => pull.reply(pull.thread('kim', '@sample/core is this final?'), 'robin', 'It is.')],
    [['toReview'], (pull) => pull.requestReview('sample/core')],
    [['viaTeam', 'toReview'], (pull) => [pull.requestReview('sample/core'), pull.comment('kim', 'Ready for review.')]],
  ])('is in %j (case %#)', async (lists, arrange) => expect(await withTeam(arrange)).toEqual(lists));
});
