import { describe, expect, it } from 'vitest';
import { awaiting, inline, requestsIn, top, verdictOf } from '@/tests/support/conversation';
import { actorNamed } from '@/tools/cases/cases';
import { sampleConversation, VIEWER } from '@/tools/cases/generated/conversations';
import { toSamplePull } from '@/tools/cases/generated/sample-pull';
import { commentOf, MAX_COMMENT_CHARS, PIECES } from '@/tools/cases/generated/shapes';

describe.each(Object.entries(PIECES))('the longest comment, of %s', (_name, piece) => {
  const filler = commentOf(piece, MAX_COMMENT_CHARS);

  it('still asks, and is shown in short', () => {
    const [request, ...others] = requestsIn([top('kim', `@you I am blocked on your answer.\n\n${filler}`)]);
    expect(request).toMatchObject({ closure: null, blocking: { proof: 'said' } });
    expect(request.words.length).toBeLessThan(300);
    expect(others).toEqual([]);
  });

  it('still answers', () => {
    const comments = [inline('kim', 'Why is the limit so low?'), inline('you', `It is the default.\n\n${filler}`)];
    expect(requestsIn(comments)).toMatchObject([{ closure: 'answered' }]);
  });
});

it('finds the one unanswered question among 5,000 comments', () => {
  const comments = Array.from({ length: 2500 }, (_each, thread) => [
    inline('kim', `Why is limit ${thread} so low?`, { thread }),
    inline(thread === 1000 ? 'sample-bot' : 'you', 'It is the default.', { thread }),
  ]);
  expect(awaiting(comments.flat())).toEqual([2001]);
});

it("gives the benchmark's conversations one listed request or none, as they are meant to have", () => {
  const openIn = (sample) =>
    verdictOf(toSamplePull(sample, 1), [actorNamed(VIEWER)])
      .requests.filter(({ closure, doubt }) => !closure && !doubt)
      .map(({ commentId }) => commentId);
  for (let index = 0; index < 120; index++) {
    expect(openIn(sampleConversation(index, { awaiting: false }))).toEqual([]);
    expect(openIn(sampleConversation(index, { awaiting: true }))).toEqual(['review-comment|3']);
  }
});
