// A bot's pull request belongs to the people assigned to it.
import { describe, expect, it } from 'vitest';
import { explainComments } from '@/lib/features/radar/explain/explain';
import { testCaseOf } from '@/lib/features/radar/explain/test-case';
import { awaiting, inline, pullWith, requestsIn, requestsOf, review, top, VIEWER } from '@/tests/support/conversation';
import { DAY, MINUTE, NOW, pass, scanned, setUp, start } from '@/tests/support/forges';
import { toPullRequest } from '@/tools/cases/cases';
import { NGRAM } from '@/tools/cases/classifiers';
import { STAGES } from '@/tools/simulators/stages';

const ASSIGNED = { author: 'Copilot', assignees: ['Copilot', 'you'] };
const SHARED = { author: 'Copilot', assignees: ['you', 'alex'], requested: ['you'] };
const OBJECTION = review('kim', 'CHANGES_REQUESTED', 'Please add a test for the empty cart.');
const QUESTION = inline('kim', 'Why is this cached?');
const BOT = { authorType: 'Bot' };

it.each(['Copilot', 'copilot-swe-agent', 'devin-ai-integration', 'claude', 'claude[bot]'])(
  'lists a colleague’s requests on %s’s pull request for its assignee alone',
  (author) => {
    expect(awaiting([OBJECTION, QUESTION], { author, assignees: ['you'] })).toEqual([1, 2]);
    expect(awaiting([OBJECTION, QUESTION], { author, assignees: ['alex'] })).toEqual([]);
  },
);

it('knows a bot by the type on its comments', () => {
  expect(awaiting([top('helper', 'Opened.', BOT), QUESTION], { author: 'helper', assignees: ['you'] })).toEqual([2]);
});

it('leaves a person’s pull request its author’s, whoever is assigned', () => {
  expect(awaiting([OBJECTION], { author: 'robin', assignees: ['you'] })).toEqual([]);
  expect(awaiting([OBJECTION], { author: 'you', assignees: ['alex'] })).toEqual([1]);
});

it('follows the user’s word on who is automation', () => {
  const pull = pullWith([OBJECTION], { author: 'robin', assignees: ['you'] });
  expect(requestsOf(pull, [{ id: 'robin', treatAs: 'automation' }])).toHaveLength(1);
  expect(requestsOf(pullWith([OBJECTION], ASSIGNED), [{ id: 'copilot', treatAs: 'person' }])).toEqual([]);
});

it('takes the assignee’s reply for an answer, and not the bot’s', () => {
  expect(awaiting([QUESTION, inline('you', 'It is read on every request.')], ASSIGNED)).toEqual([]);
  expect(awaiting([QUESTION, inline('Copilot', 'It is read on every request.', BOT)], ASSIGNED)).toEqual([1]);
});

it('does not list what a colleague asks of the bot by name', () => {
  expect(awaiting([inline('kim', '@copilot please rename this.')], ASSIGNED)).toEqual([]);
});

describe('with a second assignee', () => {
  it('takes their reply for an answer, unless the viewer was asked by name or they only stall', () => {
    const answer = inline('alex', 'It is read on every request.');
    expect(requestsIn([QUESTION, answer], SHARED)).toMatchObject([{ closure: 'answered-by-another' }]);
    expect(awaiting([QUESTION, inline('alex', 'I will look into it.')], SHARED)).toEqual([1]);
    expect(awaiting([inline('kim', '@you do you agree with this?'), inline('alex', 'I wonder too.')], SHARED)).toEqual([
      1,
    ]);
  });

  it('lists what they ask in a review, until another assignee answers', () => {
    const asked = inline('alex', 'Why is this cached?');
    expect(awaiting([{ ...OBJECTION, author: 'alex' }, asked], SHARED)).toEqual([1, 2]);
    expect(awaiting([asked, inline('alex', 'The same goes for the totals.')], SHARED)).toEqual([1]);
    expect(awaiting([asked, inline('you', 'It is read on every request.')], SHARED)).toEqual([]);
    expect(awaiting([inline('you', 'Why is this cached?')], SHARED)).toEqual([]);
  });

  it('lists what they ask of the viewer, and not what they ask of the bot by name', () => {
    expect(awaiting([inline('alex', '@copilot please add a test.')], SHARED)).toEqual([]);
    expect(awaiting([top('alex', '@you could you check the migration?')], SHARED)).toEqual([1]);
  });
});

describe('for a reviewer', () => {
  const theirs = { author: 'Copilot', assignees: ['alex'], requested: ['you'] };

  it('takes the assignee’s word for the author’s', () => {
    const comments = [{ ...OBJECTION, author: 'you' }, top('alex', 'All addressed. Could you take another look?')];
    expect(requestsIn(comments, theirs)).toMatchObject([{ closure: null, blocking: { proof: 'changes-requested' } }]);
  });

  it('does not list the assignee’s own review of the bot’s work', () => {
    expect(awaiting([inline('alex', 'Why is this cached?')], theirs)).toEqual([]);
  });
});

it('is copied as a test case that gives the same item, without the assignees’ names', () => {
  const pull = pullWith([inline('kim', 'Why is this cached? Alex wondered too.')], SHARED);
  const line = testCaseOf(pull, explainComments(pull, { viewer: [VIEWER], people: [], teams: [] }, NGRAM), [VIEWER]);
  const copy = JSON.parse(line);
  const viewer = { ...VIEWER, id: copy.viewers[0] };
  expect(requestsOf(toPullRequest(copy), [], [viewer])).toHaveLength(1);
  expect(line).not.toMatch(/alex/i);
});

it.each([
  ['github', ['you']],
  ['gitlab', ['you']],
  ['github', ['you', 'kim']],
  ['gitlab', ['you', 'kim']],
])('is listed by a scan of %s, assigned to %j, until the assignee answers', async (forge, assignees) => {
  const stage = STAGES[forge]();
  await start(stage.simulator);
  stage.makeBot('claude');
  const pull = stage.open('sample/app', { author: 'claude', createdAt: NOW - DAY });
  for (const assignee of assignees) pull.assign(assignee);
  const thread = pull.openThread('src/a.ts');
  thread.reply('kim', 'Please add a test for the empty cart.');
  await setUp(stage.simulator, { typed: 'sample/app' });
  expect((await scanned()).awaiting).toHaveLength(1);
  pass(2 * MINUTE);
  thread.reply('you', 'Added.');
  expect((await scanned()).awaiting).toEqual([]);
});
