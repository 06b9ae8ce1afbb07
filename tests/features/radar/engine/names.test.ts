import { expect } from 'vitest';
import { parseNicknames } from '@/lib/features/radar/report/nicknames';
import { pullWith, top, VIEWER } from '@/tests/support/conversation';
import { it, requestsOf } from '@/tests/support/judging';
import { actorNamed } from '@/tools/cases/cases';

const viewer = { ...VIEWER, nicknames: ['Sammy', '太郎', 'İpek', 'سامي', '小李'] };
const asksOf = async (body, viewers = [viewer], change = () => {}) => {
  const pull = pullWith([top('alex', 'Seen.'), top('kim', body)], { author: 'kim' });
  change(pull);
  return (await requestsOf(pull, [], viewers)).map(({ direction, expected }) => `${direction} ${expected}`);
};

it.each([
  ['Sam Sample, can you confirm?', 'named answer'],
  ['sammy: is the limit final?', 'named answer'],
  ['Hi Sammy! The limit moved. Is that all right?', 'named answer'],
  ['Sam wrote the old one. What do you think Sam?', 'named answer'],
  ['Sammy please acknowledge the freeze.', 'named acknowledgement'],
  ['Sam, let me know that you have seen this.', 'named acknowledgement'],
  ['太郎さん、この上限で合っていますか', 'named answer'],
  ['سامي، هل يمكنك التأكيد؟', expect.stringMatching(/^named /)],
  ['小李你能确认这个上限吗？', 'named answer'],
  ['Could you confirm the limit Sammy?', 'named answer'],
  ['İpek, bu sınır doğru mu?', 'named answer'],
])('%j is addressed to you', async (body, asks) => expect(await asksOf(body)).toEqual([asks]));

it.each(['Samantha, can you confirm?', 'Sammy wrote this, so why does it fail?', 'Thanks, Sammy!'])(
  '%j is not',
  async (body) => expect(await asksOf(body)).toEqual([]),
);

it('a nickname counts only once it is set, and while nobody else there has it', async () => {
  expect(await asksOf('Sammy, can you confirm?', [VIEWER])).toEqual([]);
  const share = (pull) => Object.assign(pull.comments[0].author, { name: 'Sammy Other' });
  expect(await asksOf('Sammy, can you confirm?', [viewer], share)).toEqual([]);
});

it('your two accounts do not take your name from each other', async () => {
  expect(
    await asksOf('Sam, can you confirm?', [viewer, { ...actorNamed('you-at-work'), name: 'Sam Sample' }]),
  ).toHaveLength(1);
});

it('reads typed names however they are spaced, and refuses what is no name', () => {
  expect(parseNicknames('\uFEFF Sammy ,@sam;;SAMMY、 Big  S ')).toEqual({ nicknames: ['Sammy', 'sam', 'Big S'] });
  expect(parseNicknames(' ')).toEqual({ nicknames: [] });
  expect(parseNicknames('Sammy, S').refusal).toContain('“S” is not a valid name');
  expect(parseNicknames([...'abcdefghijk'].map((letter) => `Sam${letter}`).join()).refusal).toContain('11 names');
});
