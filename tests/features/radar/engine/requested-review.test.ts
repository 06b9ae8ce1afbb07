import { expect, it } from 'vitest';
import { requestedReviewOn } from '@/lib/features/radar/engine/requested-review';
import { contextOf, inline, pullWith, review, top } from '@/tests/support/conversation';

const teamNamed = (handle) => ({ id: handle, handle, mention: handle, name: null, kind: 'team' });
const [CORE, WEB] = ['sample/core', 'sample/web'].map(teamNamed);
const LATER = Date.parse('2026-09-03T09:00:00Z');
const request = (at, more) => ({ reviewerId: 'you', requesterId: 'kim', at, ...more });

function reviewOn(comments, more, options) {
  const pull = { ...pullWith(comments, { author: 'kim', requested: ['you'], ...options }), ...more };
  return requestedReviewOn(pull, contextOf(undefined, [], [CORE, WEB]));
}

it.each([
  [undefined, {}],
  [2, { reviewRequests: [request(1), request(2), request(3, { reviewerId: 'alex' })] }],
  [undefined, { reviewRequests: [request(1), request(2, { withdrawn: true })] }],
  [5, { reviewRequests: [request(1)], readyAt: 5 }],
])('counts the wait from %j, given %j', (requestedAt, more) =>
  expect(reviewOn([], more)).toEqual({ team: null, requestedAt }),
);

it.each([
  [true, [review('you', 'APPROVED')], []],
  [true, [review('you', 'DISMISSED')], []],
  [true, [review('you', 'COMMENTED', 'A few remarks.')], []],
  [true, [inline('you', 'Why?')], [request(LATER)]],
  [undefined, [inline('you', 'Why?')], [request(1)]],
  [undefined, [inline('alex', 'Why?'), inline('you', 'Retries.'), review('you', 'COMMENTED')], [request(LATER)]],
  [undefined, [top('you', 'Nice.')], [request(LATER)]],
  [undefined, [review('alex', 'APPROVED')], []],
])('"asked again" is %j after %j', (askedAgain, comments, reviewRequests) =>
  expect(reviewOn(comments, { reviewRequests }).askedAgain).toBe(askedAgain),
);

it('is required only where the merge needs this very reviewer', () => {
  expect(reviewOn([], {}, { required: ['you'] })).toEqual({ team: null, required: true });
  expect(reviewOn([], {}, { required: ['alex'] })).toEqual({ team: null });
});

it('falls back on a team of the viewer’s, a required one first', () => {
  const reviewRequests = [request(4, { reviewerId: WEB.id })];
  expect(reviewOn([], { requestedReviewers: [CORE, WEB], reviewRequests }, { required: [WEB.id] })).toEqual({
    team: WEB.handle,
    requestedAt: 4,
    required: true,
  });
  expect(reviewOn([], { requestedReviewers: [teamNamed('sample/other')] })).toBeNull();
});
