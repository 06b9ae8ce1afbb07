import { expect, it } from 'vitest';
import { createOrderKeeper, rowsOf, successorOf } from '@/lib/features/radar/report/rows';
import { countOf, withoutKeys } from '@/lib/features/radar/report/views';

const keyOf = (name) => `github|${name[0]}|${name.slice(1)}`;
const nameOf = (row) => row?.key.replace('github', '').replaceAll('|', '');

/** "a1 a2! b1" is two pull requests, and the second request of the first is blocking. */
function sectionOf(text, more = {}) {
  const names = text.split(' ');
  const groups = [...new Set(names.map(([url]) => url))].map((url) => ({
    pull: { url, repository: { forge: 'github' } },
    items: names
      .filter((name) => name.startsWith(url))
      .map((name) => ({ kind: 'request', key: keyOf(name.slice(0, 2)), comment: { blocking: name[2] ? {} : null } })),
  }));
  return { groups, ...more };
}
const shown = (sections) => rowsOf(sections).map(nameOf).join(' ');

it('folds a pull request from its third item', () => {
  expect(shown([sectionOf('a1 a2 b1 b2 b3')])).toBe('a1 a2 b b1 b2 b3');
  expect(countOf([sectionOf('a1 a2 b1 b2 b3')])).toBe(5);
});

it.each([
  ['a1', 'a1 b1 c1', 'b1 c1', 'b1'],
  ['c1', 'a1 b1 c1', 'a1 b1', 'b1'],
  ['a1', 'a1 b1 b2 b3', 'b1 b2 b3', 'b1'],
  ['b1', 'a1 b1 b2 c1', 'a1 c1 b2', 'c1'],
  ['b', 'a1 b1 b2 b3', 'a1 b2 b3', 'b2'],
  ['b1', 'a1 b1 c1', 'd1 a1 c1', 'c1'],
])('after %s leaves "%s" for "%s", selects %s', (name, before, after, next) => {
  expect(nameOf(successorOf(keyOf(name), rowsOf([sectionOf(before)]), rowsOf([sectionOf(after)])))).toBe(next);
});

it('keeps the order while pull requests only leave or return', () => {
  const keepOrder = createOrderKeeper();
  const texts = ['a1 a2 b1', 'b1 a2', 'b1', 'b1 a2', 'b1 c1 a2'];
  expect(texts.map((text) => shown(keepOrder([sectionOf(text)])))).toEqual([
    'a1 a2 b1',
    'a2 b1',
    'b1',
    'a2 b1',
    'b1 c1 a2',
  ]);
});

it.each([
  [['a2'], 'a1 b1 b2'],
  [['b'], 'a1 a2'],
  [['a1'], 'b1 b2'],
  [['a1', 'b1'], 'a2 b2'],
])('takes %j out of the blocking group at once', (names, left) => {
  expect(shown(withoutKeys([sectionOf('a1! a2 b1! b2!', { blocking: true })], names.map(keyOf)))).toBe(left);
});
