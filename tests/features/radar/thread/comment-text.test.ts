import { expect, it } from 'vitest';
import { commentTokens } from '@/lib/features/radar/thread/comment-tokens';
import { pictureUrl } from '@/lib/features/radar/thread/picture-url';
import { visibleText } from '@/lib/features/radar/thread/visible-text';

it.each([
  ['Why? <!-- hidden --> Really.', 'Why?  Really.'],
  ['<!-- hidden\n\nhidden -->\nWhy?', 'Why?'],
  ['Why?\n\n<!-- hidden\n\nhidden', 'Why?'],
  ['> <!-- hidden -->\n> Why?', '> Why?'],
  ['Why?\n\n[//]: # (hidden)', 'Why?'],
  ['[Guide](https://x.test/a "hidden")', 'Guide (https://x.test/a)'],
  ['[](https://x.test/hidden) Why?', ' Why?'],
  ['| a |\n| - |\n| b | hidden |', '| a |\n| --- |\n| b |'],
  ['```js hidden\n<!-- shown -->\n```', '```js\n<!-- shown -->\n```'],
  ['W\u200Bhy\u202E?\u{E0068}\u{E0069}\uFE0F&#xE0068;', 'Why?'],
  ['<img title="hidden" alt="chart" src="https://x.test/hidden">', '[picture: chart]'],
  ['![a](/uploads/1/a.png){width=900 height=40}', '[picture: a]'],
  ['<details>\n<summary>Log</summary>\n\nfailed\n</details>', 'Log\n\nfailed'],
  ['Use `<!-- this -->` in Array<string> or <details>', 'Use `<!-- this -->` in Array<string> or <details>'],
  ['1. one\n2. ~~two~~\n   - three', '1. one\n2. ~~two~~\n   - three'],
])('reads %j as a person sees it', (body, expected) => expect(visibleText(body, () => undefined)).toBe(expected));

it.each([
  ['![a](https://x.test/a.png)', ['https://x.test/a.png']],
  ['<img width="9" alt="src=x" src="https://x.test/a?b=1&amp;c=2" />', ['https://x.test/a?b=1&c=2']],
  ["<p>\n  <IMG SRC='//x.test/a'>\n</p>", ['https://x.test/a']],
  ['[![a](https://x.test/a.png)](https://x.test)', ['https://x.test/a.png']],
  ['![a](/uploads/1/a.png)', ['https://git.test/root/group/app/uploads/1/a.png']],
  [
    '<img src="javascript:void(0)"> <img src="file:///a.png"> ![a](data:image/png;base64,AA) ![a]()',
    [null, null, null, null],
  ],
  ['`<img src="https://x.test/a">`', []],
])('finds the pictures in %j', (body, expected) => {
  const repository = { url: 'https://git.test/root/group/app' };
  const pull = { url: `${repository.url}/-/merge_requests/1`, repository };
  const inline = commentTokens(body).flatMap(({ children }) => children ?? []);
  const pictures = inline.filter(({ type }) => type === 'image');
  expect(pictures.map((token) => pictureUrl(token.attrGet('src'), pull)?.href ?? null)).toEqual(expected);
  expect(inline.filter(({ tag }) => tag === 'a')).toEqual([]);
});
