// Whose turn it is after a review is requested again, handed over or approved, and on a coding agent's pull request.
import { describe, expect, it } from 'vitest';
import { turnLine } from '@/lib/features/backlog/strings/backlog';
import { MINUTE, pass } from '@/tests/support/forges';
import { cycleAfter, FORGES, HOUR, pressNudge, startBacklog } from './support';

const WORDS = 'Please add a test for the empty cart.';

/** A pull request of 30 hours, with automatic nudges. `after` does things a minute apart, and gives the turn. */
async function reviewOn(forge, reviewers = ['kim'], details = {}) {
  const world = await startBacklog(forge);
  const pull = world.open(30, reviewers, details);
  let isOn = false;
  async function after(...steps) {
    for (const step of steps) {
      pass(MINUTE);
      step();
    }
    world.recipients();
    const { rows } = isOn ? await cycleAfter(7 * HOUR) : await world.turnOn({ channel: 'slack-dm' });
    isOn = true;
    return [turnLine(rows[0].pull.turn, rows[0].pull.owners), ...world.recipients()];
  }
  return { ...world, pull, after };
}

function requireApprovals({ forge, simulator }, approvals) {
  const rules = approvals ? [{ approvals, approvers: ['kim', 'alex', 'noor'] }] : null;
  if (forge === 'gitlab') simulator.project('sample/app', { rules });
  else
    simulator.repository('sample/app', { protection: approvals ? { approvals } : null, minimumReviewers: approvals });
}

describe.each(FORGES)('on %s', (forge) => {
  it.each([
    ['with a vote', true],
    ['without a vote', false],
  ])('gives the turn to a reviewer who asked for changes %s and is asked again', async (_, votes) => {
    const { pull, after } = await reviewOn(forge);
    const thread = pull.openThread('src/a.ts');
    expect(
      await after(
        () => votes && pull.vote('kim', false),
        () => thread.reply('kim', WORDS),
        () => pull.push('robin'),
      ),
    ).toEqual(['waiting on the author: kim asked']);
    expect(await after(() => pull.requestReview('kim'))).toEqual(['waiting on reviewers: kim', 'UKIM']);
    expect(await after(() => pull.comment('kim', '@robin could you cover the full cart too?'))).toEqual([
      'waiting on the author: kim asked',
    ]);
  });

  it('leaves the author the turn while somebody who was not asked again waits', async () => {
    const { pull, after } = await reviewOn(forge);
    expect(
      await after(
        () => pull.openThread('src/a.ts').reply('kim', WORDS),
        () => pull.openThread('src/b.ts').reply('noor', 'Why is this cached?'),
        () => pull.requestReview('kim'),
        () => pull.requestReview('noor', { by: 'noor' }),
      ),
    ).toEqual(['waiting on the author: noor asked']);
  });

  it('nudges nobody once the rules have their approvals', async () => {
    const { pull, after, stage } = await reviewOn(forge, ['kim', 'alex', 'noor']);
    requireApprovals(stage, 2);
    expect(await after(() => pull.vote('noor', true))).toEqual(['waiting on reviewers: kim and alex', 'UKIM', 'UALEX']);
    expect(await after(() => pull.vote('alex', true))).toEqual(['approved']);
  });

  it('still waits on those who are asked where no rule says how many are enough', async () => {
    const { pull, after, stage } = await reviewOn(forge, ['kim', 'alex']);
    requireApprovals(stage, 0);
    expect(await after(() => pull.vote('alex', true))).toEqual(['waiting on reviewers: kim', 'UKIM']);
  });

  it.each([
    ['asks somebody else', (pull) => pull.requestReview('alex', { by: 'kim' })],
    [
      'is replaced',
      (pull) => {
        pull.requestReview('alex');
        pull.removeReviewer('kim');
      },
    ],
    [
      'says who takes over',
      (pull) => {
        pull.comment('kim', 'I am away this week, so I am handing this over to @alex.');
        pull.requestReview('alex');
      },
    ],
  ])('does not nudge a reviewer who has commented, and then %s', async (_, handOver) => {
    const { pull, after } = await reviewOn(forge);
    expect(
      await after(
        () => pull.openThread('src/a.ts').reply('kim', 'Nice.'),
        () => handOver(pull),
      ),
    ).toEqual(['waiting on reviewers: alex', 'UALEX']);
    expect(await after(() => pull.requestReview('kim'))).toEqual(expect.arrayContaining(['UKIM', 'UALEX']));
  });

  it('does not nudge an objector who was asked again and then replaced', async () => {
    const { pull, after } = await reviewOn(forge);
    expect(
      await after(
        () => pull.vote('kim', false),
        () => pull.push('robin'),
        () => pull.requestReview('kim'),
        () => pull.removeReviewer('kim'),
        () => pull.requestReview('alex'),
      ),
    ).toEqual(['waiting on reviewers: alex', 'UALEX']);
  });

  const says = (who, words) => (pull) => pull.comment(who, words);
  const saysInline = (words) => (pull) => pull.openThread('src/a.ts').reply('kim', words);
  const asks = (who, by) => (pull) => pull.requestReview(who, by && { by });
  const objects = (pull) => pull.vote('kim', false);
  const pushes = (pull) => pull.push('robin');
  const approves = (pull) => pull.vote('alex', true);
  const INSTEAD = '@alex could you review this instead?';
  const SQL = '@alex could you take a look at the SQL for me? I will do the rest.';

  it.each([
    [
      'hands over and says thanks',
      [says('kim', INSTEAD), asks('alex'), says('alex', 'Sure.'), says('kim', 'Thanks!')],
      ['UALEX'],
    ],
    ['hands over in a thread', [saysInline(INSTEAD), asks('alex')], ['UALEX']],
    [
      'is on holiday',
      [says('kim', 'I am on holiday until the 20th, @alex please review this one.'), asks('alex')],
      ['UALEX'],
    ],
    ['gets the review back', [asks('alex', 'kim'), asks('kim', 'alex')], ['UKIM']],
    [
      'takes the review back',
      [says('kim', INSTEAD), asks('alex'), says('kim', 'I’ll review it after all.')],
      ['UALEX', 'UKIM'],
    ],
    ['keeps the rest', [says('kim', SQL), asks('alex')], ['UALEX', 'UKIM']],
    ['keeps the rest, in a thread', [saysInline(SQL), asks('alex')], ['UALEX', 'UKIM']],
    [
      'promises a part',
      [says('kim', 'I will review the frontend tomorrow. Adding Alex for the SQL.'), asks('alex', 'kim')],
      ['UALEX', 'UKIM'],
    ],
    [
      'wants a second opinion',
      [asks('alex', 'kim'), says('kim', 'Adding Alex for a second opinion.')],
      ['UALEX', 'UKIM'],
    ],
    ['objects, and adds a colleague who approves', [objects, asks('alex', 'kim'), pushes, approves], ['UKIM']],
    [
      'asks in a thread, is asked again and is replaced',
      [saysInline(WORDS), pushes, asks('kim'), (pull) => pull.removeReviewer('kim'), asks('alex')],
      ['UALEX'],
    ],
  ])('nudges the right people when kim %s', async (_, steps, nudged) => {
    const { pull, after } = await reviewOn(forge);
    const [, ...recipients] = await after(...steps.map((step) => () => step(pull)));
    expect(recipients.sort()).toEqual(nudged);
  });

  it('comes back to a reviewer who brought a colleague in, if a rule needs both', async () => {
    const { pull, after, stage } = await reviewOn(forge);
    requireApprovals(stage, 2);
    expect(
      await after(
        () => pull.requestReview('alex', { by: 'kim' }),
        () => pull.vote('alex', true),
      ),
    ).toEqual(['waiting on reviewers: kim', 'UKIM']);
  });
});

it.each([
  ['@alex could you review this instead? I am away.', []],
  ['Not my area. @alex can you take this one?', []],
  ['@alex will take over from here.', []],
  ['I won’t be able to review this. @alex could you have a look?', []],
  ['@alex could you review this PR for me?', []],
  ['@alex can you review this in my place?', []],
  ['@alex could you review this on my behalf?', []],
  ['@alex could you take a look at the SQL for me?', ['UKIM']],
  ['I am away today, but will review tomorrow. @alex could you take a look meanwhile?', ['UKIM']],
  ['I am on holiday until Monday. cc @alex', ['UKIM']],
  ['@alex could you also take a look at the query?', ['UKIM']],
  ['@alex I would look at the index instead of the table.', ['UKIM']],
  ['> handing this over to @alex\n\nI will do it myself.', ['UKIM']],
])('after a reviewer writes %j, nudges %j', async (words, nudged) => {
  const { pull, after } = await reviewOn('github');
  expect((await after(() => pull.comment('kim', words))).slice(1)).toEqual(nudged);
});

it('gives the author no turn for a request from an account that is named like a bot', async () => {
  const { pull, after } = await reviewOn('github');
  const thread = () => pull.openThread('src/a.ts');
  expect(await after(() => thread().reply('greenrobot', WORDS))).toContain('waiting on reviewers: kim');
  expect(await after(() => thread().reply('noor', WORDS))).toEqual(['waiting on the author: noor asked']);
});

it('stops waiting on a reviewer on GitHub whose comment ended their request, once another is asked', async () => {
  const { pull, after } = await reviewOn('github');
  expect(
    await after(
      () => pull.openThread('src/a.ts').reply('kim', 'Nice.'),
      () => pull.requestReview('alex'),
    ),
  ).toEqual(['waiting on reviewers: alex', 'UALEX']);
});

it('takes a vote that was reset without a trace on Azure DevOps for a new request', async () => {
  const { pull, after, forge } = await reviewOn('azure-devops');
  expect(
    await after(
      () => pull.vote('kim', false),
      () => pull.comment('kim', WORDS),
      () => pull.push('robin'),
      () => forge.pulls[0].reviewer('kim', { vote: 0 }),
    ),
  ).toEqual(['waiting on reviewers: kim', 'UKIM']);
});

describe.each(['github', 'gitlab'])('a coding agent’s pull request on %s', (forge) => {
  it('is exempt only until a person is assigned, who then has the author’s turn and its nudges', async () => {
    const { pull, after, channels } = await reviewOn(forge, ['kim'], { author: 'Copilot' });
    expect(await after()).toEqual(['waiting on reviewers: kim']);
    expect(await after(() => pull.assign('alex'))).toEqual(['waiting on reviewers: kim', 'UKIM']);
    expect(await after(() => pull.openThread('src/a.ts').reply('kim', WORDS))).toEqual(['waiting on alex: kim asked']);
    await pressNudge((await cycleAfter(MINUTE)).rows[0], 'slack-dm');
    expect(channels.delivered).toMatchObject([{ channel: 'UALEX', text: expect.stringContaining('as its assignee') }]);
  });

  it.each(['Copilot', 'alex'])('goes back to an objector after a push by %s', async (pusher) => {
    const { pull, after } = await reviewOn(forge, ['kim'], { author: 'Copilot' });
    pull.assign('alex');
    expect(await after(() => pull.vote('kim', false))).toEqual(['waiting on alex: kim requested changes']);
    expect(await after(() => pull.push(pusher))).toEqual(['waiting on reviewers: kim', 'UKIM']);
  });

  it('waits on its assignee as a reviewer when the agent asks them', async () => {
    const { pull, after } = await reviewOn(forge, ['alex'], { author: 'Copilot' });
    expect(await after(() => pull.assign('alex'))).toEqual(['waiting on reviewers: alex', 'UALEX']);
  });
});
