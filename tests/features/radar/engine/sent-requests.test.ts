import { describe, expect, it } from 'vitest';
import { judge } from '@/lib/features/radar/engine/judge';
import { REMINDER } from '@/lib/features/radar/replies/strings';
import { contextOf, hoursApart, inline, pullWith, review, top } from '@/tests/support/conversation';
import { byEncoder, it as withEncoder } from '@/tests/support/judging';
import { SPELLED_OUT } from '@/tests/support/spelled-out';

const THEIRS = { author: 'kim' };
const sentOn = (pull, classifier = SPELLED_OUT) =>
  judge(pull, contextOf(), classifier, { openOnly: true }).sentRequests ?? [];

/** "1 kim" waits for kim, and "1 kim>3" was answered by comment 3. */
function inShort({ commentId, askedOf, answer }) {
  const [number, answerNumber] = [commentId, answer?.commentId].map((id) => id?.split('|')[1]);
  return `${number} ${askedOf.map(({ handle }) => handle).join()}${answer ? `>${answerNumber}` : ''}`.trim();
}
const sentIn = (comments, options) => sentOn(pullWith(hoursApart(comments), options)).map(inShort);

describe('a request in a thread', () => {
  const asked = inline('you', 'asks=95 about the timeout');

  it('says what was asked, of whom and when, and then what the answer was', () => {
    const pull = pullWith([asked, inline('kim', 'It is the default.')], THEIRS);
    const [ask, reply] = pull.threads[0].comments;
    expect(sentOn(pull)).toMatchObject([
      {
        key: 'github|https://github.com/sample/app/pull/7|review-comment|1|waiting',
        words: 'asks=95 about the timeout',
        location: { path: 'src/sample.ts' },
        askedOf: [{ id: 'kim', handle: 'kim', mention: 'kim' }],
        askedAt: ask.sentAt,
        answer: { commentId: reply.id, url: reply.url, by: 'kim', words: 'It is the default.', at: reply.sentAt },
      },
    ]);
  });

  it.each([
    [['1 kim'], []],
    [['1 kim'], [inline('kim', 'stall=95')]],
    [['1 kim'], [inline('kim', 'automatic=95')]],
    [['1 kim'], [inline('helper', 'closes=99', { authorType: 'Bot' })]],
    [['1 kim'], [inline('alex', 'closes=5')]],
    [['1 kim'], [top('kim', 'closes=5')]],
    [['1 kim'], [inline('you', '@kim asks=95 closes=60')]],
    [['1 kim'], [inline('kim', 'stall=95'), inline('you', 'asks=95')]],
    [['1 kim>2'], [inline('kim', 'words')]],
    [['1 kim>2'], [inline('alex', 'closes=95')]],
    [['1 kim>2'], [top('kim', 'closes=95')]],
    [['1 kim>3'], [inline('you', 'asks=95'), inline('kim', 'words')]],
    [['1 kim>2'], [inline('kim', 'words'), inline('you', 'words', { thread: 'second' })]],
    [['3 kim'], [inline('kim', 'words'), inline('you', 'asks=95')]],
    [[], [inline('kim', 'words'), inline('you', 'words')]],
    [[], [inline('kim', 'words'), review('you', 'APPROVED')]],
    [[], [inline('kim', 'asks=95')]],
    [[], [inline('you', 'closes=95 withdrawal=90')]],
    [[], [review('you', 'APPROVED')]],
  ])('is %j after %j', (listed, later) => expect(sentIn([asked, ...later], THEIRS)).toEqual(listed));

  it('ends when the thread is resolved', () => expect(sentIn([asked], { ...THEIRS, resolved: ['first'] })).toEqual([]));

  it.each([
    [6, ['1 kim>2']],
    [8, []],
  ])('once answered, and with the conversation %d days further on, is %j', (days, listed) => {
    const later = top('alex', 'words', { createdAt: new Date(Date.UTC(2026, 8, 2 + days, 10)).toISOString() });
    expect(sentOn(pullWith([asked, inline('kim', 'words'), later], THEIRS)).map(inShort)).toEqual(listed);
  });
});

it.each([
  [['1 kim'], [top('you', 'asks=95')], THEIRS],
  [[], [top('you', 'asks=60')], THEIRS],
  [['1 alex'], [top('you', '@alex asks=95')], { ...THEIRS, requested: ['alex'] }],
  [['1 noor'], [top('you', '@noor asks=95')], THEIRS],
  [['1 sample/core'], [top('you', '@sample/core asks=95')], {}],
  [['1 kim'], [top('you', 'Should it be @MainActor asks=95')], THEIRS],
  [['1 kim,alex'], [top('you', 'asks=95')], { requested: ['kim', 'alex'] }],
  [['1 kim'], [top('you', 'asks=95')], { requested: ['kim', 'sample-bot'] }],
  [['1'], [top('you', 'asks=95')], {}],
  [['1 >2'], [inline('you', 'asks=95'), inline('alex', 'words')], {}],
  [['2 kim'], [inline('kim', 'words'), inline('you', 'asks=95')], { requested: ['alex'] }],
  [['2 kim>3'], [inline('kim', 'words'), inline('you', 'asks=95'), inline('alex', 'words')], {}],
  [['2 kim'], [inline('kim', 'words'), inline('you', '@kim asks=95'), inline('alex', 'words')], {}],
  [[], [], { requested: ['kim'] }],
])('waits for %j after %j', (listed, comments, options) => expect(sentIn(comments, options)).toEqual(listed));

it('goes on waiting for the second of two people who were asked by name to review', () => {
  const comments = [top('you', '@kim @alex asks=95 review=90'), review('kim', 'APPROVED', 'closes=99')];
  const closesForKim = { ...SPELLED_OUT, closes: (_request, _response, { byAddressee }) => Number(byAddressee) };
  expect(sentOn(pullWith(comments, { requested: ['alex'] }), closesForKim).map(inShort)).toEqual(['1 alex']);
});

describe('outside a thread', () => {
  const asked = top('you', 'asks=95 about the new timeout');

  it.each([
    [['1 kim'], [top('you', '> asks=95 about the new timeout\n\nStill asks=95 and waits for you')]],
    [['1 kim'], [top('you', '@kim asks=95')]],
    [['1 kim', '2 kim'], [top('you', 'asks=95 about the other flag')]],
    [['1 kim', '2 alex'], [top('you', '@alex asks=95')]],
    [['1 kim>3'], [top('you', '@kim ping asks=95'), top('kim', '> @kim ping asks=95\n\nwords')]],
    [['1 kim>3'], [top('you', '@kim asks=95'), top('kim', '> asks=95 about the new timeout\n\nwords')]],
    [['3 kim'], [top('kim', '> asks=95 about the new timeout\n\nwords'), top('you', '@kim asks=95')]],
  ])('a request is %j after %j', (listed, later) => expect(sentIn([asked, ...later], THEIRS)).toEqual(listed));
});

describe('as the encoder reads it', () => {
  const read = async (comments) =>
    (await byEncoder((each) => sentOn(pullWith(hoursApart(comments), THEIRS), each))).map(inShort);
  const question = 'Does this need a migration?';

  withEncoder.each([
    [['1 kim'], [inline('you', question)]],
    [[], [inline('you', 'Nice, this reads well.')]],
    [[], [inline('you', 'nit: a shorter name would do, but feel free to ignore.')]],
    [['1 kim'], [inline('you', question), inline('kim', 'Let me check.')]],
    [['1 kim>2'], [inline('you', question), inline('kim', 'No, the column is nullable.')]],
    [[], [inline('you', question), inline('kim', 'Which table do you mean?')]],
    [['1 kim'], [inline('you', question), ...Array(4).fill(inline('you', `@kim ${REMINDER}`))]],
    [['1 kim'], [top('you', question), ...Array(4).fill(top('you', `> ${question}\n\n@kim ${REMINDER}`))]],
    [
      ['1 kim', '2 kim'],
      [top('you', question), top('you', 'Is the flag documented?')],
    ],
  ])('lists %j for %j', async (listed, comments) => expect(await read(comments)).toEqual(listed));
});
