import { expect, it } from 'vitest';
import { fingerprintOf } from '@/lib/features/radar/engine/fingerprint';

it.each([
  ['Run 7 of v1.2 failed at 0a1b2c3d', 'Run 120 of v2.0-rc1 failed at ffe9910', true],
  ['@kim see [the log](https://ci.example/a)', '@sample/core see [the log](https://ci.example/b)', true],
  ['Rename `parse`:\n```\nold\n```', 'Rename `print`:\n```\nnew\n```', true],
  ['<!-- first -->\n> Why?\n\n<b>Done</b>', 'Done', true],
  [
    'These checks have failed on the latest commit of the branch: lint',
    'These checks have failed on the latest commit of the branch: types',
    true,
  ],
  ['Please add a test', 'Please add a comment', false],
  ['ビルド12が失敗しました', 'ビルド345が失敗しました', true],
  ['ビルド12が失敗しました', 'テスト12を追加してください', false],
])('%j and %j are one text: %s', (one, other, same) => {
  expect(fingerprintOf(one).hash === fingerprintOf(other).hash).toBe(same);
});
