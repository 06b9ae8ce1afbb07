import { describe, expect, it } from 'vitest';
import { judge } from '@/lib/features/radar/engine/judge';
import { contextOf, hoursApart, inline, pullWith, review, top } from '@/tests/support/conversation';
import { byEncoder, it as withEncoder } from '@/tests/support/judging';
import { SPELLED_OUT } from '@/tests/support/spelled-out';
import { NGRAM } from '@/tools/cases/classifiers';

const THEIRS = { author: 'kim' };
const verdictOn = (pull, classifier = SPELLED_OUT) => judge(pull, contextOf(), classifier, { openOnly: true });
const numbersOf = (items = []) => items.map(({ commentId }) => Number(commentId.split('|')[1]));
const promisesIn = (comments, options) => numbersOf(verdictOn(pullWith(hoursApart(comments), options)).promises);

describe('a promise in a thread', () => {
  const promised = [inline('kim', 'asks=95 about the timeout'), inline('you', 'promise=90 a shorter retry')];

  it('says what was promised, to whom, where and when', () => {
    const pull = pullWith(promised);
    expect(verdictOn(pull)).toMatchObject({
      requests: [],
      promises: [
        {
          key: 'github|https://github.com/sample/app/pull/7|review-comment|2|promise',
          words: expect.stringContaining('promise=90 a shorter retry'),
          location: { path: 'src/sample.ts' },
          promisedTo: 'kim',
          promisedAt: pull.threads[0].comments[1].sentAt,
        },
      ],
    });
  });

  it.each([
    [[], inline('you', 'report=90')],
    [[], inline('you', 'withdrawal=90')],
    [[], inline('you', 'https://github.com/sample/app/pull/8')],
    [[], inline('you', '#8')],
    [[], inline('you', '3f2a9c1')],
    [[2], inline('you', 'Blocked by #8')],
    [[2], top('you', '#8')],
    [[2], inline('you', 'report=30')],
    [[2], inline('kim', 'report=90')],
    [[2], inline('you', 'report=90', { thread: 'second' })],
    [[3], inline('you', 'promise=90')],
    [[3], inline('you', 'One report=90. The other promise=90.')],
    [[], top('you', 'report=90 done=90')],
    [[], top('you', 'report=90 with a shorter timeout')],
    [[], top('you', '> asks=95 about the timeout\n\nreport=90')],
    [[2], top('you', 'report=90')],
    [[2], top('you', 'a shorter timeout')],
    [[2], review('kim', 'APPROVED')],
  ])('is %j after %j', (listed, later) => expect(promisesIn([...promised, later])).toEqual(listed));

  it('ends when the thread is resolved', () => expect(promisesIn(promised, { resolved: ['first'] })).toEqual([]));

  it('outlasts the summary that is sent with it', () =>
    expect(numbersOf(verdictOn(pullWith([...promised, top('you', 'report=90 done=90')])).promises)).toEqual([2]));

  it.each([
    [[], 1],
    [[2], null],
  ])('with a report as its last line is %j if it was edited at %j', (listed, editedAt) => {
    const pull = pullWith([promised[0], inline('you', 'First promise=90. Then report=90.')]);
    pull.threads[0].comments[1].editedAt = editedAt;
    expect(numbersOf(verdictOn(pull).promises)).toEqual(listed);
  });
});

it.each([
  [[], 'report=90 on the timeout'],
  [[1], 'report=90 on the branch'],
])('a top-level promise among other remarks is %j after %j', (listed, later) =>
  expect(promisesIn([top('you', 'The branch is old. A timeout promise=90.'), top('you', later)])).toEqual(listed),
);

it('lists a stall as a request or as a promise, and never as both', () => {
  const stall = top('you', 'stall=95 promise=90');
  const asked = verdictOn(pullWith([top('kim', '@you asks=95'), stall], THEIRS));
  expect([numbersOf(asked.requests), asked.promises]).toEqual([[1], undefined]);
  expect(verdictOn(pullWith([stall], THEIRS))).toMatchObject({ requests: [], promises: [{ promisedTo: null }] });
});

it.each([
  [[], [2], inline('you', 'stall=30 promise=90')],
  [['ends'], [], inline('you', 'stall=30')],
  [[undefined], [], inline('you', 'stall=70 promise=90')],
  [[], [2], top('you', 'closes=70 promise=90')],
  [['ends'], [], top('you', 'closes=70')],
  [[undefined], [2], top('you', 'closes=10 promise=90')],
])('leaves requests with the doubts %j and the promises %j after %j', (doubts, promises, reply) => {
  const verdict = verdictOn(pullWith(hoursApart([inline('kim', 'asks=95'), reply])));
  expect([verdict.requests.map(({ doubt }) => doubt), numbersOf(verdict.promises)]).toEqual([doubts, promises]);
});

describe('as the n-gram model alone reads it', () => {
  it.each([
    'Good catch, I will add a test tomorrow.',
    "The loader was written before the cache existed and nobody has looked at the two together since, so I'll add a test for the case where both are empty at the start.",
  ])('the reply %j is a promise, and closes the request', (reply) => {
    const pull = pullWith(hoursApart([inline('kim', 'Could you add a test for this?'), inline('you', reply)]));
    const { requests, promises } = verdictOn(pull, NGRAM);
    expect([requests, numbersOf(promises)]).toEqual([[], [2]]);
  });
});

it.each([
  [[], 'promise=90 promisedReview=90', review('you', 'APPROVED')],
  [[], 'promise=90 promisedReview=90', inline('you', 'words')],
  [[], 'promise=90 promisedReview=90', top('you', 'report=90')],
  [[], 'promise=90 promisedReview=90', top('you', 'change=90')],
  [[], 'promise=90 promisedReview=90', top('you', 'One. Two. Three.')],
  [[1], 'promise=90 promisedReview=90', top('you', 'One. Two. Three stall=90.')],
  [[1], 'promise=90', top('you', 'One. Two. Three change=90.')],
  [[1], 'promise=90 promisedReview=90', top('you', 'words')],
  [[1], 'promise=90 promisedReview=90', review('alex', 'APPROVED')],
  [[1], 'promise=90', review('you', 'APPROVED')],
])('a reviewer has %j open, having said %j, after %j', (listed, body, later) =>
  expect(promisesIn([top('you', body), later], THEIRS)).toEqual(listed),
);

it('lists neither the promises of other people nor those that the viewer quotes', () =>
  expect(promisesIn([top('kim', 'promise=99'), top('you', '> promise=99\n\nwords')])).toEqual([]));

describe('as the encoder reads it', () => {
  const read = async (comments, options) =>
    numbersOf((await byEncoder((each) => verdictOn(pullWith(hoursApart(comments), options), each))).promises);
  const request = inline('kim', 'Please handle the empty list.');

  withEncoder.each([
    ['will fix tomorrow', [2]],
    ["I'll add a test before merging.", [2]],
    ['That was only meant for debugging, so I will take it out in the next commit.', [2]],
    ['Mache ich morgen.', [2]],
    ['明日直します。', [2]],
    ['Fixed.', []],
    ['Let me check.', []],
    ["I'll keep it as is.", []],
    ['The queue will try it again a second later.', []],
    ['If you prefer, I can change it.', []],
    ['The caller will never pass an empty list.', []],
  ])('the reply %j leaves %j', async (reply, listed) =>
    expect(await read([request, inline('you', reply)])).toEqual(listed),
  );

  withEncoder.each([
    ['Added the test.', []],
    ['All comments addressed.', []],
    ['Rebased on main.', [1]],
    ["Sorry, I haven't had time for the test yet.", [1]],
  ])('a promise of a test, followed by %j, leaves %j', async (later, listed) =>
    expect(await read([top('you', "I'll add a test before merging."), top('you', later)])).toEqual(listed),
  );

  withEncoder('a reviewer’s promise to test lasts until they review', async () => {
    const promise = top('you', "I'll test this tonight.");
    expect(await read([promise], THEIRS)).toEqual([1]);
    expect(await read([promise, review('you', 'APPROVED')], THEIRS)).toEqual([]);
  });
});
