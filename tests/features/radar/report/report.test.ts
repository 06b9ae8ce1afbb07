import { describe, expect, it } from 'vitest';
import { DEFAULT_SETTINGS } from '@/lib/core/settings/store';
import { formatAgo, formatWait } from '@/lib/core/text/times';
import { badgeOf } from '@/lib/features/radar/report/badge';
import { applyFilters, NO_FILTERS } from '@/lib/features/radar/report/filters';
import { triageTargetOf } from '@/lib/features/radar/report/items';
import { buildReport, onlyNew } from '@/lib/features/radar/report/report';
import { countLine, groupsOf, whyRespond } from '@/lib/features/radar/report/strings';
import { confirmationOf, seenMarkOf } from '@/lib/features/radar/triage/marks';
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

describe('the views beside the report', () => {
  const URL = 'https://github.com/sample/app/pull/1';
  const key = (id) => `github|${URL}|review-comment|${id}`;
  const answer = { commentId: 'first', by: 'kim', at: daysAgo(1) };
  function withVerdict(verdict, age = 1) {
    const snapshot = snapshotOf([URL, age]);
    Object.assign(snapshot.pulls[0], { number: 1, title: 'Retry', author: 'alex' });
    Object.assign(snapshot.pulls[0].verdict, verdict);
    return snapshot;
  }

  it.each([
    [1, 'awaiting'],
    [40, 'older'],
  ])('counts a confirmed comment on a pull request of %i days', (age, list) => {
    const request = item(key(1), age, { doubt: 'asks', comments: [] });
    const snapshot = withVerdict({ requests: [request] }, age);
    expect([buildReport(snapshot, NOW).notSure.length, badgeOf(snapshot, NOW).text]).toEqual([1, '']);
    snapshot.triage = [confirmationOf(request, NOW)];
    expect(buildReport(snapshot, NOW)).toMatchObject({ notSure: [], [list]: [{ items: [{ key: key(1) }] }] });
    expect(badgeOf(snapshot, NOW).text).toBe('1');
  });

  it('lists an answer until it is seen, and the next one again', () => {
    const sent = { key: `${key(1)}|waiting`, askedAt: daysAgo(2), askedOf: [], answer };
    const triage = [seenMarkOf(sent, NOW)];
    const waitingWith = (request) => buildReport({ ...withVerdict({ sentRequests: [request] }), triage }, NOW).waiting;
    expect(waitingWith(sent)).toEqual([]);
    expect(waitingWith({ ...sent, answer: { ...answer, commentId: 'second' } })).toHaveLength(1);
    expect(waitingWith({ ...sent, answer: { commentId: 'second', at: daysAgo(8) } })).toEqual([]);
  });

  it('brings back a review that was done when it is requested again', () => {
    const requestedAt = (days) => withVerdict({ reviewRequested: { team: null, requestedAt: daysAgo(days) } });
    const [review] = buildReport(requestedAt(3), NOW).toReview;
    const triage = [{ ...triageTargetOf(review), kind: 'done', at: daysAgo(2) }];
    expect(buildReport({ ...requestedAt(3), triage }, NOW)).toMatchObject({ toReview: [], otherHidden: [{}] });
    expect(buildReport({ ...requestedAt(1), triage }, NOW).toReview).toHaveLength(1);
  });

  it.each([
    [{ search: 'CART.ts' }, [0, 1, 0]],
    [{ search: 'retry' }, [1, 1, 1]],
    [{ person: 'noor' }, [0, 0, 1]],
    [{ person: 'alex' }, [1, 0, 0]],
    [{ search: ` ${URL}/files#diff ` }, [1, 1, 1]],
    [{ search: `${URL}2` }, [0, 0, 0]],
  ])('filters them by %j', (filters, counts) => {
    const snapshot = withVerdict({
      reviewRequested: { team: null },
      promises: [{ key: `${key(1)}|promise`, promisedTo: 'kim', location: { path: 'src/cart.ts' } }],
      sentRequests: [{ key: `${key(2)}|waiting`, askedOf: [{ handle: 'noor' }] }],
    });
    const { toReview, promised, waiting } = buildReport(applyFilters(snapshot, { ...NO_FILTERS, ...filters }), NOW);
    expect([toReview.length, promised.length, waiting.length]).toEqual(counts);
  });
});
