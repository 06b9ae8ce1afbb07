import { describe, expect } from 'vitest';
import { inline, review, top } from '@/tests/support/conversation';
import { awaiting, it, requestsIn } from '@/tests/support/judging';

describe('a thread that a reviewer opens on your pull request', () => {
  it.each([
    'What stops this from looping?',
    'The second branch is unreachable.',
    'Nice idea, but the lock is held too long.',
    '```suggestion\nreturn early;\n```',
    'nit: spacing.\n\nMore importantly, please close the socket.',
    '¿Por qué dos veces？',
    '![screenshot](https://example.com/shot.png)',
  ])('asks: %j', async (body) => expect(await awaiting([inline('kim', body)])).toEqual([1]));

  it.each([
    'Lovely. Reads like prose now.',
    '🎉',
    'FYI the mobile app calls this too.',
    'nit: could this be shorter?',
    'I would inline it. Entirely up to you.',
    'Optional:\n\n```suggestion\nreturn early;\n```',
    'Who knew that dates were this hard?',
    'How did that survive so many releases? Great find.',
  ])('does not ask: %j', async (body) => expect(await awaiting([inline('kim', body)])).toEqual([]));
});

describe('a top-level comment on your pull request', () => {
  it.each([
    ['Is this behind a flag?', 'answer'],
    ['quick one, whats the rollout plan', 'answer'],
    ['Could you split the commit?', 'change'],
    ['This crashes on an empty basket.', 'change'],
    ['Which of the two do you want to keep?', 'decision'],
    ['Please acknowledge the freeze.', 'acknowledgement'],
  ])('%j expects %s', async (body, expected) => {
    expect(await requestsIn([top('kim', body)])).toMatchObject([
      { expected, direction: 'own-pull-request', closure: null },
    ]);
  });

  it.each([
    'The release is on Thursday.',
    'That should be fine.',
    'Passes here with `a ? b : c`, see https://example.com/run?id=4',
    '> Is this behind a flag?\nIt is.',
    '~~Is this behind a flag?~~',
    '/deploy staging',
    '<!-- pr-feedback-radar:nudge -->\nCould you look at this?',
  ])('does not ask: %j', async (body) => expect(await awaiting([top('kim', body)])).toEqual([]));
});

describe('a review', () => {
  it('asks with any remark if it requests changes', async () => {
    expect(await awaiting([review('kim', 'CHANGES_REQUESTED', 'The index goes on the wrong column.')])).toEqual([1]);
  });

  it('has to ask outright if it approves', async () => {
    expect(await awaiting([review('kim', 'APPROVED', 'We should revisit caching one day.')])).toEqual([]);
    expect(await awaiting([review('kim', 'APPROVED', 'Please squash before merging.')])).toEqual([1]);
  });

  it.each([
    ['Some work to do. Details are inline.', [2]],
    ['Please validate the postcode.', [2]],
    ['Notes below. Also, please bump the version.', [1, 2]],
  ])('with the summary %j beside its thread gives the items %j', async (summary, items) => {
    const comments = [
      review('kim', 'CHANGES_REQUESTED', summary),
      inline('kim', 'Validate the postcode here.', { review: 1 }),
    ];
    expect(await awaiting(comments)).toEqual(items);
  });
});

it('hears a request again when its thread was answered in an earlier round', async () => {
  const nextDay = { createdAt: '2026-09-03T09:00:00Z' };
  const comments = [
    inline('kim', 'Please validate the postcode.'),
    inline('you', 'Done.'),
    top('kim', 'Please validate the postcode.', nextDay),
  ];
  expect(await awaiting(comments)).toEqual([3]);
});

describe('the words shown', () => {
  it('are the whole of a short comment, as plain text', async () => {
    expect((await requestsIn([top('kim', '**Odd.** Why [two](https://example.com) `Map`s?')]))[0].words).toBe(
      'Odd. Why two `Map`s?',
    );
  });

  it('are only the asking sentences of a long one', async () => {
    const body = `${'The job ran all night. '.repeat(20)}Can you halve the batch?`;
    expect((await requestsIn([top('kim', body)]))[0].words).toBe('Can you halve the batch?');
  });

  it.each(['why? ', '@kim ', '> ', ']*a', '`'])('stay short for 65,000 characters of %j', async (piece) => {
    const [request] = await requestsIn([inline('kim', `@you why?\n\n${piece.repeat(65_000 / piece.length)}`)]);
    expect(request.words.length).toBeLessThanOrEqual(281);
  });
});
