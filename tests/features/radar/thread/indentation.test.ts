import { expect, it } from 'vitest';
import { editLines } from '@/lib/features/radar/thread/edit-lines';
import { hangingIndentOf, removeCommonIndent } from '@/lib/features/radar/thread/indentation';

it.each([
  ['spaces', '    a|      b', 'a|  b'],
  ['tabs', '\t\t\ta|\t\tb', '\ta|b'],
  ['blank lines', '    a|| |    b', 'a|||b'],
  ['a tab beside spaces', '\ta|    b', '\ta|    b'],
  ['a line at the margin', '  a|b', '  a|b'],
])('removes only the indentation that lines share, with %s', (_, texts, expected) => {
  const lines = texts.split('|').map((text) => ({ change: 'unchanged', text }));
  expect(removeCommonIndent(lines).map(({ text }) => text)).toEqual(expected.split('|'));
});

it('keeps the changed words of a suggested edit marked', () => {
  const lines = removeCommonIndent(editLines({ before: ['    let sum = base;'], after: ['    const sum = base;'] }));
  expect(lines.map(({ text, changedWords }) => text.slice(...changedWords[0]))).toEqual(['let', 'const']);
});

it('continues a line deeper than it began, up to a limit', () => {
  expect(['a', '  a', '\t\ta', `${' '.repeat(60)}a`].map(hangingIndentOf)).toEqual([4, 6, 12, 16]);
});
