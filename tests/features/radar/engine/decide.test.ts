// The steps around the classifier, with plain numbers. Each comment here spells out what the classifier says of it.
import { describe, expect, it } from 'vitest';
import { judge } from '@/lib/features/radar/engine/judge';
import { contextOf, inline, pullWith, review, top } from '@/tests/support/conversation';
import { SPELLED_OUT } from '@/tests/support/spelled-out';

const NEXT_DAY = { createdAt: '2026-09-03T09:00:00Z' };
const requestsIn = (comments, pull, options) =>
  judge(pullWith(comments, pull), contextOf(), SPELLED_OUT, options).requests;
const outcomesOf = (...args) =>
  requestsIn(...args).map(({ closure, doubt }) => closure ?? (doubt ? `not sure: ${doubt}` : 'listed'));

it.each([
  ['asks=90', ['listed']],
  ['asks=30', ['not sure: asks']],
  ['asks=5', []],
  ['asks=5 foreign', ['not sure: language']],
  ['asks=1 foreign', []],
  ['asks=90 automatic=95', []],
])('a comment with %s gives %j', (body, outcomes) => expect(outcomesOf([top('kim', body)])).toEqual(outcomes));

it.each([
  [top('kim', 'asks=99'), {}],
  [inline('alex', 'asks=99'), { requested: ['you'] }],
  [top('you', 'asks=99'), {}],
  [top('kim', '@alex asks=99'), { requested: ['you', 'alex'] }],
])('lists no comment that has no link to the viewer, whatever it asks: %j', (comment, options) =>
  expect(outcomesOf([comment], { author: 'kim', ...options })).toEqual([]),
);

describe('a request in a thread', () => {
  it.each([
    ['answered', inline('you', 'words')],
    ['answered', top('you', '> asks=95 about the timeout\n\nwords')],
    ['answered', top('you', 'https://github.com/sample/app/pull/7#discussion_r1')],
    ['listed', top('you', 'https://github.com/sample/app/pull/7#discussion_r11')],
    ['answered', top('you', 'closes=95')],
    ['listed', top('you', 'closes=5')],
    ['not sure: ends', top('you', 'closes=70')],
    ['listed', inline('you', 'stall=95')],
    ['listed', inline('you', 'automatic=95')],
    ['listed', top('you', 'closes=95 automatic=95')],
    ['listed', top('you', '@alex closes=99')],
    ['listed', inline('you', 'closes=99', { thread: 'second', path: 'src/other.ts' })],
    ['listed', inline('you', '<!-- pr-feedback-radar:debt -->\ncloses=99')],
    ['withdrawn', inline('kim', 'closes=95 withdrawal=90')],
    ['asker-satisfied', inline('kim', 'closes=95')],
    ['no-action-needed', inline('alex', 'closes=95 withdrawal=90')],
    ['answered-by-another', inline('alex', 'closes=95')],
    ['listed', top('alex', 'closes=99')],
    ['asker-approved', { ...review('kim', 'APPROVED'), ...NEXT_DAY }],
    ['listed', { ...review('kim', 'APPROVED', 'closes=5'), ...NEXT_DAY }],
    ['listed', review('kim', 'APPROVED')],
    ['listed', { ...review('alex', 'APPROVED'), ...NEXT_DAY }],
    ['superseded', inline('kim', 'asks=90')],
    ['listed', inline('kim', 'asks=30')],
  ])('is %s after %j', (outcome, later) =>
    expect(outcomesOf([inline('kim', 'asks=95 about the timeout'), later])[0]).toBe(outcome),
  );

  it('is closed by the answer that follows a stall', () => {
    const comments = [inline('kim', 'asks=95'), inline('you', 'stall=95'), inline('you', 'True. Soon promise=90.')];
    expect(requestsIn(comments)).toMatchObject([{ closure: 'answered', closedBy: 'review-comment|3' }]);
  });
});

it.each([
  ['answer', 'listed'],
  ['review', 'reviewed'],
])('after a bare vote, a request for %s is %s', (kind, outcome) => {
  const pull = pullWith([top('kim', `@you asks=95 ${kind}=90`), review('you', 'APPROVED')], { author: 'kim' });
  const [request] = judge(pull, contextOf(), { ...SPELLED_OUT, closes: () => 0.99 }).requests;
  expect(request.closure ?? 'listed').toBe(outcome);
});

it('takes the author’s word that it is done for a blocking request to a reviewer who objects, and to no other', () => {
  const after = (state, body) => requestsIn([review('you', state), top('kim', body, NEXT_DAY)], { author: 'kim' });
  expect(after('CHANGES_REQUESTED', 'Updated done=95')).toMatchObject([
    { expected: 'review', blocking: { proof: 'changes-requested' } },
  ]);
  expect(after('CHANGES_REQUESTED', '@alex updated done=95')).toEqual([]);
  expect(after('APPROVED', 'Updated done=95')).toEqual([]);
});

it('lets a remark that is sent along with a request close it only as a withdrawal', () => {
  const after = (later) => outcomesOf([top('kim', 'asks=95'), later]);
  expect(after(top('kim', 'closes=99'))).toEqual(['listed']);
  expect(after(top('kim', 'closes=99 withdrawal=90'))).toEqual(['withdrawn']);
  expect(after(top('kim', 'closes=99', NEXT_DAY))).toEqual(['asker-satisfied']);
});

it('takes a short answer to one comment for an answer to no other', () => {
  const comments = [
    top('kim', 'First asks=95'),
    top('kim', 'Second asks=95'),
    top('you', '> First asks=95\n\ncloses=99'),
  ];
  expect(outcomesOf(comments)).toEqual(['answered', 'listed']);
});

it('says what is asked for, and quotes whoever is blocked by the viewer and not by somebody else', () => {
  expect(requestsIn([top('kim', 'Hello. Choose asks=90 decision=80 answer=40. Stuck blocked=90.')])).toMatchObject([
    { expected: 'decision', blocking: { proof: 'said', by: 'kim', words: 'Stuck blocked=90.' } },
  ]);
  expect(requestsIn([top('kim', 'Choose asks=90. @alex stuck blocked=90.')])).toMatchObject([{ blocking: null }]);
});

it('shows whole sentences of a long comment, those that name the viewer and ask most first, and marks the gaps', () => {
  const long = (start) => `${start} ${'and so on '.repeat(10)}to the end.`;
  const body = [long('Perhaps asks=55'), long('Context'), long('Surely asks=99'), 'Aside.', long('@you asks=60')].join(
    ' ',
  );
  expect(requestsIn([top('kim', body)])[0].words).toBe(`${long('Surely asks=99')} … ${long('@you asks=60')}`);
  expect(requestsIn([top('kim', 'It becomes\n```\nx\n```\nSqueeze asks=90')])[0].words).toBe(
    'It becomes: `x`; Squeeze asks=90',
  );
});

it('asks for a second opinion on the doubtful comments alone, and says who decided', () => {
  const asked = [];
  const secondOpinion = (_discussion, { comment }) => {
    asked.push(comment.body);
    return comment.body === 'asks=30' || undefined;
  };
  const comments = ['asks=99', 'asks=70', 'asks=30', 'asks=5'].map((body) => top('kim', body));
  const requests = requestsIn(comments, {}, { secondOpinion });
  expect(asked).toEqual(['asks=70', 'asks=30']);
  expect(requests.map(({ words, doubt, bySecondOpinion }) => [words, doubt, bySecondOpinion])).toEqual([
    ['asks=99', undefined, undefined],
    ['asks=70', undefined, undefined],
    ['asks=30', undefined, true],
  ]);
});
