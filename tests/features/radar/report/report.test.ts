import { describe, expect, it } from 'vitest';
import { DEFAULT_SETTINGS } from '@/lib/core/settings/store';
import { formatAgo, formatWait } from '@/lib/core/text/times';
import { badgeOf } from '@/lib/features/radar/report/badge';
import { buildReport, onlyNew } from '@/lib/features/radar/report/report';
import { countLine, groupsOf, whyRespond } from '@/lib/features/radar/report/strings';
import { coverageOf } from '@/lib/integrations/forges/sync/scope';

const NOW = Date.parse('2026-09-10T12:00:00Z');
const daysAgo = (days) => NOW - days * 86_400_000;
const SAID = { proof: 'said', by: 'kim', words: 'I am stuck until you reply.' };

const item = (key, days, more = {}) => ({
  ...{
    key,
    askedAt: daysAgo(days),
    contentHash: 'content',
    wordingHash: 'wording',
    closure: null,
    team: null,
    blocking: null,
  },
  ...{ asker: 'kim', words: 'Which port?', expected: 'answer', direction: 'mention', ...more },
});

function snapshotOf(...pulls) {
  const repository = { forge: 'github', site: 'https://github.com', name: 'sample/app' };
  const base = {
    settings: { ...DEFAULT_SETTINGS, involved: [repository.site] },
    accounts: [{ ...repository, user: { id: 'you' } }],
  };
  return {
    ...base,
    triage: [],
    drafts: [],
    replies: [],
    followed: [],
    scan: { startedAt: NOW, finished: { at: NOW, covered: coverageOf(base), problems: [] } },
    pulls: pulls.map(([url, age, ...requests]) => ({
      url,
      repository,
      createdAt: daysAgo(age),
      tracked: true,
      verdict: { requests },
    })),
  };
}

const urls = (entries) => entries.map(({ pull }) => pull.url);

it('orders by priority, oldest request, creation, then URL', () => {
  const snapshot = snapshotOf(
    ['z', 4, item('1', 2)],
    ['y', 4, item('2', 2)],
    ['x', 5, item('3', 2)],
    ['w', 4, item('4', 1), item('5', 3)],
    ['v', 1, item('6', 0, { blocking: SAID })],
    ['u', 6, item('7', 6, { closure: 'answered' })],
  );
  const { awaiting } = buildReport(snapshot, NOW);
  expect(groupsOf(awaiting).map(({ heading, entries }) => [heading, urls(entries)])).toEqual([
    ['High priority - you are blocking someone', ['v']],
    ['Response needed', ['w', 'x', 'y', 'z']],
  ]);
  expect(badgeOf(snapshot, NOW)).toMatchObject({ text: '5', tone: 'blocking' });
});

it('leaves out a pull request that was only opened', () => {
  const snapshot = snapshotOf(['a', 1, item('1', 1)]);
  snapshot.pulls[0].tracked = false;
  expect(buildReport(snapshot, NOW).awaiting).toEqual([]);
});

describe('New', () => {
  const { awaiting } = buildReport(
    snapshotOf(['a', 6, item('old', 5, { blocking: SAID }), item('fresh', 1)], ['b', 6, item('other', 2)]),
    NOW,
  );

  it('takes priority and waiting time from new items alone', () => {
    const entries = onlyNew(awaiting, new Map([['old', { contentHash: 'content' }]]));
    expect(entries.map(({ pull, blocking, waitingSince }) => [pull.url, blocking, waitingSince])).toEqual([
      ['b', false, daysAgo(2)],
      ['a', false, daysAgo(1)],
    ]);
    expect(countLine(entries, 'new')).toBe('2 pull requests with new feedback awaiting your response');
  });

  it.each([
    [{ contentHash: 'before', wordingHash: 'before' }, ['a', 'b']],
    [{ contentHash: 'before' }, ['a', 'b']],
    [{ contentHash: 'before', wordingHash: 'wording' }, ['a']],
  ])('with %j in the ledger has %j', (entry, expected) => {
    expect(urls(onlyNew(awaiting, new Map([['other', entry]])))).toEqual(expected);
  });
});

it.each([
  [{ direction: 'own-pull-request', expected: 'change' }, 'kim asks for a change on your pull request.'],
  [{ blocking: SAID }, 'kim mentions you and asks for your answer; they are held up: “I am stuck until you reply.”'],
  [
    { direction: 'follow-up', expected: 'review', blocking: { proof: 'changes-requested', amongOthers: true } },
    'kim follows up on your last response and is ready for your review; your changes-requested review is one of the blockers of the merge.',
  ],
  [
    {
      direction: 'requested-reviewer',
      expected: 'decision',
      blocking: { proof: 'required-reviewer', amongOthers: false },
    },
    'kim asks for your decision, and you are a requested reviewer; policy requires your approval before the merge.',
  ],
])('says why to respond to %j', (more, sentence) => {
  expect(whyRespond(item('1', 7, more), NOW)).toBe(`${sentence} Waiting since 3 September.`);
});

it.each([
  [-5, 'now', 'just now'],
  [59, '59m', '59 minutes ago'],
  [60, '1h', '1 hour ago'],
  [3000, '2d', '2 days ago'],
])('writes %i minutes as %j and %j', (minutes, wait, ago) => {
  const since = NOW - minutes * 60_000;
  expect([formatWait(since, NOW), formatAgo(since, NOW)]).toEqual([wait, ago]);
});
