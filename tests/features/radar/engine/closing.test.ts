import { describe, expect } from 'vitest';
import { judge } from '@/lib/features/radar/engine/judge';
import { contextOf, inline, pullWith, review, top } from '@/tests/support/conversation';
import { awaiting, byEncoder, it, requestsIn } from '@/tests/support/judging';

const NEXT_DAY = { createdAt: '2026-09-03T09:00:00Z' };

const closureAfter = async (first, ...later) => (await requestsIn([first, ...later]))[0].closure;

describe('a request in a thread', () => {
  const question = inline('kim', 'Why is the timeout so long?');

  it.each([
    ['answered', inline('you', 'The upstream is slow.')],
    ['answered', top('you', '> Why is the timeout so long?\n\nSlow upstream.')],
    ['answered', top('you', 'See https://github.com/sample/app/pull/7#discussion_r1.')],
    ['withdrawn', inline('kim', 'Scratch that, it is in seconds.')],
    ['no-action-needed', inline('alex', 'Nothing to change, the gateway cuts it short.')],
    ['asker-satisfied', inline('kim', 'Oh, that explains it.')],
    ['asker-approved', { ...review('kim', 'APPROVED'), ...NEXT_DAY }],
    ['superseded', inline('kim', 'And is it per attempt?')],
  ])('is %s after %j', async (closure, later) => expect(await closureAfter(question, later)).toBe(closure));

  it.each([
    inline('you', "I'll get back to you on that."),
    inline('you', 'Elsewhere.', { thread: 'second' }),
    top('you', 'Addressed all comments.'),
    inline('kim', 'Thanks, but it still worries me.', { thread: 'second' }),
    { ...review('alex', 'APPROVED'), ...NEXT_DAY },
    review('kim', 'APPROVED'),
    inline('deploy-bot', 'No action needed.'),
    top('kim', 'No response needed on the changelog.'),
    top('kim', 'The timeout moves to the gateway next month. No action needed.'),
    inline('you', '<!-- pr-feedback-radar:debt -->\nAll clear.'),
  ])('still awaits after %j', async (later) => expect(await closureAfter(question, later)).toBeNull());

  it.each([
    inline('alex', 'Never mind me.'),
    { ...review('kim', 'APPROVED', 'Fine once the timeout is settled.'), ...NEXT_DAY },
  ])('stays in sight, if only under "Not sure", after %j', async (later) => {
    const { requests } = await byEncoder((classifier) => judge(pullWith([question, later]), contextOf(), classifier));
    expect(requests[0]).toMatchObject({ commentId: 'review-comment|1', closure: null });
  });

  it('ends with its thread', async () => {
    expect((await requestsIn([question], { resolved: ['first'] }))[0].closure).toBe('resolved');
  });

  it('is not ended by the approval that it was sent with', async () => {
    expect(await awaiting([inline('kim', 'Why so long?', { review: 2 }), review('kim', 'APPROVED')])).toEqual([1]);
  });
});

describe('a request outside a thread', () => {
  const question = top('kim', 'Does the export keep the column order?');

  it.each(['Yes.', '@kim it does.', 'Column order is as before.', '> keep the column order?\nIt does.'])(
    'is answered by %j',
    async (body) => expect(await closureAfter(question, top('you', body))).toBe('answered'),
  );

  it.each(['Merged main in.', 'Fixed a typo in the title.', '/retest', 'cc @kim', '@alex yes, go ahead.'])(
    'is not answered by %j',
    async (body) => expect(await closureAfter(question, top('you', body))).toBeNull(),
  );

  it('is one of several, each closed on its own', async () => {
    const other = top('kim', 'Is the header translated?');
    expect(await awaiting([question, other, top('you', '@kim the header is translated.')])).toEqual([1]);
    expect(await awaiting([question, other, top('kim', 'Never mind.')])).toEqual([1]);
  });

  it('for a change is answered by saying that everything is addressed', async () => {
    expect(
      await awaiting([
        top('kim', 'Please add a test.'),
        question,
        top('alex', 'Seen.'),
        top('you', 'I have addressed all the feedback.'),
      ]),
    ).toEqual([2]);
  });

  it('for a review is met by a vote that follows it, whatever you said just before', async () => {
    const at = (seconds) => ({ createdAt: `2026-09-03T09:00:${seconds}Z` });
    const comments = [
      top('you', 'Looking.', at(10)),
      top('kim', '@you please review', at(20)),
      { ...review('you', 'APPROVED'), ...at(40) },
    ];
    expect(await awaiting(comments, { author: 'kim' })).toEqual([]);
  });

  it('for a review is met by reviewing, though a question beside it is not', async () => {
    const closureOf = async (body) =>
      (await requestsIn([top('kim', body), review('you', 'APPROVED')], { author: 'kim' }))[0].closure;
    expect(await closureOf('@you could you review this?')).toBe('reviewed');
    expect(await closureOf('@you when is the freeze?')).toBeNull();
  });
});
