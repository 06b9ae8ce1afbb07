import { expect, it } from 'vitest';
import { commentTokens } from '@/lib/features/radar/thread/comment-tokens';
import { findMarks } from '@/lib/features/radar/thread/marks';
import { splitAtRanges } from '@/lib/features/radar/thread/ranges';

/** The comment's text, with brackets around what is marked. */
function marked(body, excerpt) {
  const tokens = commentTokens(body);
  const { ranges } = findMarks(tokens, excerpt);
  const textOf = (token) =>
    splitAtRanges(token.content, ranges.get(token) ?? [])
      .map(({ text, isInside }) => (isInside ? `[${text}]` : text))
      .join('');
  return tokens
    .flatMap(({ children }) => children?.map(textOf).join('') ?? [])
    .join(' / ')
    .replaceAll('][', '');
}

it.each([
  ['Nice. Why twice? Thanks.', 'Why twice?', 'Nice. [Why twice?] Thanks.'],
  ['Hm. Is **`a.b()` re**ally [safe](https://x.test)?', 'Is `a.b()` really safe?', 'Hm. [Is a.b() really safe?]'],
  ['One? Two? Fine.\n\nThree?', 'One? Two? … Three?', '[One? Two?] Fine. / [Three?]'],
  ['> Why twice?\n\nYes. Why twice?', 'Why twice?', 'Why twice? / Yes. [Why twice?]'],
  ['> [!NOTE]\n> Fine. Rebase it.', 'Rebase it.', '[!NOTE]Fine. [Rebase it.]'],
  ['ok. @you why e.g. this? thanks', '@you why e.g. this?', 'ok. [@you why e.g. this?] thanks'],
  ['Tests. Could you add tests?', 'Could you add tests?', 'Tests. [Could you add tests?]'],
  ['Hi. Fix ~~both~~ this one.', 'Fix this one.', 'Hi. [Fix ]both[ this one.]'],
  ['Hi. Is https://x.test/a?b=1 related?', 'Is x.test/… related?', 'Hi. [Is https://x.test/a?b=1 related?]'],
  ['Hi. Revert 0a1b2c3d4e5f6a7b, please.', 'Revert 0a1b2c3, please.', 'Hi. [Revert 0a1b2c3d4e5f6a7b, please.]'],
  [
    'Hi. Please move all of these helpers to a file.',
    'Please move all of these hel…',
    'Hi. [Please move all of these helpers to a file.]',
  ],
  ['Fine. Is that intended?', 'It now throws. … Is that intended?', 'Fine. [Is that intended?]'],
  ['いいですね。なぜ二回ですか？', 'なぜ二回ですか？', 'いいですね。[なぜ二回ですか？]'],
  ['شكرا. هل هذا صحيح؟', 'هل هذا صحيح؟', 'شكرا. [هل هذا صحيح؟]'],
  ['Fine. Hi @you, why?', 'why? (re: “Fine.”)', 'Fine. [Hi @you, why?]'],
  ['It leaks. Close the file.', 'Close the file. (re: “It leaks.”)', 'It leaks. [Close the file.]'],
  ['Shorter:\n```suggestion\na\n```', 'Suggested edit', 'Shorter:'],
])('marks %j by the excerpt %j', (body, excerpt, expected) => expect(marked(body, excerpt)).toBe(expected));

it('knows when everything is marked', () => {
  const isEverything = (excerpt) => findMarks(commentTokens('> Quoted.\n\nNice. Why?'), excerpt).isEverything;
  expect([isEverything('Nice. Why?'), isEverything('Why?')]).toEqual([true, false]);
});
