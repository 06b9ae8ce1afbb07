import { describe, expect } from 'vitest';
import { inline, pullWith, top } from '@/tests/support/conversation';
import { it, requestsIn, requestsOf } from '@/tests/support/judging';
import { actorNamed } from '@/tools/cases/cases';

describe('somebody who says that they wait', () => {
  it.each([
    "I can't ship the client until you pick a name.",
    'My branch is blocked on your answer.',
    'This is holding up my migration.',
    'Without your numbers we cannot size the cluster.',
  ])('is proof: %j', async (words) => {
    expect((await requestsIn([top('kim', `Which name is it? ${words}`)]))[0].blocking).toEqual({
      proof: 'said',
      by: 'kim',
      words,
    });
  });

  it.each([
    'Please answer today, it is urgent.',
    "I'm not waiting on you.",
    'We are blocked on the build servers.',
    'I am waiting for @alex to reply.',
  ])('is not proof: %j', async (words) =>
    expect((await requestsIn([top('kim', `Which name is it? ${words}`)]))[0].blocking).toBeNull(),
  );

  it.each([
    ["Blocked on @sam-s's decision about the schema.", ['said']],
    ['This is on hold until @sam-s approves.', ['said']],
    ["I need @sam-s's approval before I can merge.", ['said']],
    ["This is blocked by @sam-s's other PR.", []],
    ['This was blocked on @sam-s last week.', []],
  ])('may name the viewer by a mention: %j', async (words, proofs) => {
    const requests = await requestsOf(pullWith([top('kim', words)], { author: 'kim' }), [], [actorNamed('sam-s')]);
    expect(requests.map(({ blocking }) => blocking?.proof)).toEqual(proofs);
  });

  it('still waits after a reminder in the same thread', async () => {
    const [, reminder] = await requestsIn([
      inline('kim', "I can't go on until you reply. Which name?"),
      inline('kim', 'Any news?'),
    ]);
    expect(reminder).toMatchObject({ closure: null, blocking: { proof: 'said' } });
  });
});
