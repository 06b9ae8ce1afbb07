import { describe, expect } from 'vitest';
import { inline, pullWith, review, top } from '@/tests/support/conversation';
import { it, requestsIn, requestsOf } from '@/tests/support/judging';

const directions = async (comments, options) => (await requestsIn(comments, options)).map(({ direction }) => direction);
const theirs = { author: 'kim' };
const requested = { author: 'kim', requested: ['you'] };

describe('direct address', () => {
  it.each([
    ['@YOU is the limit per user?', 'mention'],
    ['Hi @you. The limit moved. Is it per user?', 'mention'],
    ['Is the limit per user? @you', 'mention'],
    ['@alex @you can one of you decide?', 'mention'],
    ["We need @you's input on the limit.", 'mention'],
    ['We need a decision from @you on the limit.', 'mention'],
    ["I'd like to hear from @you about the limit.", 'mention'],
    ['Sam, is the limit per user?', 'named'],
    ['I would like input from Sam Sample on the limit.', 'named'],
    ['Sam should decide on the limit.', 'named'],
    ["I would like Sam's opinion on the limit.", 'named'],
  ])('%j is a %s', async (body, direction) =>
    expect(await directions([top('kim', body)], theirs)).toEqual([direction]),
  );

  it.each([
    'Is the limit per user? cc @you',
    'As @you suggested, I moved it. Is that all?',
    'The limit is based on feedback from @you.',
    '@you_corp is the limit per user?',
    '@sample/you is the limit per user?',
    'Does mail to team@you.example bounce?',
    'Sam wrote this, so why does it fail?',
  ])('%j is not', async (body) => expect(await directions([top('kim', body)], theirs)).toEqual([]));

  it('takes no notice of a name that two people share', async () => {
    const pull = pullWith([top('alex', 'Seen.'), top('kim', 'Sam, is the limit per user?')], theirs);
    pull.comments[0].author.name = 'Sam Other';
    expect(await requestsOf(pull)).toEqual([]);
  });

  it('keeps apart two asks of two people, unless the comment opens by naming one', async () => {
    expect(await directions([top('kim', '@alex two things.\n\nIs the schema final?')])).toEqual([]);
    expect(await directions([top('kim', 'Please add a test.\n\n@alex can you check the schema?')])).toEqual([
      'own-pull-request',
    ]);
  });
});

describe('replies', () => {
  it('go back to the person who spoke', async () => {
    expect(await directions([inline('you', 'Use a set.'), inline('kim', 'Sorted or not?')], theirs)).toEqual(['reply']);
  });

  it('go to the person who is quoted', async () => {
    const comments = [
      top('you', 'A set would be faster.'),
      top('alex', 'Rebased.'),
      top('kim', '> A set would be faster.\n\nBy how much?'),
    ];
    expect(await directions(comments, theirs)).toEqual(['reply']);
  });

  it('from another reviewer are yours if they ask you', async () => {
    const comments = [inline('you', 'Use a set.'), inline('alex', 'Do you mean a sorted one?')];
    expect(await directions(comments, theirs)).toEqual(['reply']);
  });

  it('from another reviewer are the author’s if they ask for a change', async () => {
    const comments = [inline('you', 'Use a set.'), inline('alex', 'Please also stop exporting this.')];
    expect(await directions(comments, theirs)).toEqual([]);
  });

  it('are follow-ups after your response', async () => {
    const comments = [
      inline('kim', 'Why twice?'),
      inline('you', 'For retries.'),
      inline('kim', 'But that doubles the load.'),
    ];
    expect(await directions(comments)).toEqual(['own-pull-request', 'follow-up']);
  });
});

describe('a requested reviewer', () => {
  it.each([
    [[top('kim', 'Ready for a first review.')]],
    [[top('kim', 'Any objections to the name?')]],
    [[inline('you', 'Close the file.'), inline('kim', 'Good catch, it closes now.')]],
  ])('is asked by %j, and nobody else is', async (comments) => {
    expect(await directions(comments, requested)).toEqual(['requested-reviewer']);
    expect(await directions(comments, theirs)).toEqual([]);
  });

  it.each([
    [[]],
    [[top('kim', 'Not ready for review yet.')]],
    [[top('alex', "I'll take another look.")]],
    [[top('kim', 'Fixed a typo.')]],
  ])('is not asked by %j', async (comments) => expect(await directions(comments, requested)).toEqual([]));
});

it('asks an earlier reviewer for another look', async () => {
  const again = top('kim', 'Reworked. PTAL');
  expect(await directions([review('you', 'COMMENTED', 'Too slow.'), again], theirs)).toEqual(['follow-up']);
  expect(await directions([review('you', 'APPROVED'), top('kim', 'All addressed.')], theirs)).toEqual([]);
});
