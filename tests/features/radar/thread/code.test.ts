import { expect, it } from 'vitest';
import { editLines } from '@/lib/features/radar/thread/edit-lines';
import { highlight } from '@/lib/features/radar/thread/highlight';

it.each([
  ['src/a.ts', 'const a = 1;', 'const'],
  ['A.TSX', 'return <a />;', 'return'],
  ['a.py', 'def a(): pass', 'def'],
  ['Tax.cs', 'public int A;', 'public'],
  ['lib.rs', 'fn a() {}', 'fn'],
  ['a.kt', 'fun a() {}', 'fun'],
  ['a.h', 'struct a;', 'struct'],
  ['main.tf', 'resource "a" "b" {}', 'resource '],
  ['ops/Dockerfile', 'FROM a', 'FROM'],
  ['sh', 'if a; then b; fi', 'if'],
])('highlights %s', (path, line, keyword) => {
  expect(highlight([line], path)[0]).toContainEqual({ text: keyword, kind: 'keyword' });
});

it('carries a token over several lines, and changes no text', () => {
  const lines = ['/* <b>', '', '&amp; */ a'];
  const spans = highlight(lines, 'a.js');
  expect(spans.map((line) => line.map(({ text }) => text).join(''))).toEqual(lines);
  expect(spans[2][0]).toEqual({ text: '&amp; */', kind: 'comment' });
});

it.each([
  ['a.unknown', ['a']],
  ['constructor', ['a']],
  ['extend', ['a']],
  ['a.js', ['a'.repeat(5000)]],
  ['a.js', Array(5000).fill('a();')],
])('leaves %s plain if the language is unknown or the code too long', (path, lines) => {
  expect(highlight(lines, path)).toBeUndefined();
});

it('draws a suggested edit with the lines that it keeps, and the words that it changes', () => {
  const lines = editLines({ before: ['a();', 'let total = 0;', 'one'], after: ['a();', 'const total = 0;', 'other'] });
  expect(lines).toEqual([
    { change: 'unchanged', text: 'a();' },
    { change: 'removed', text: 'let total = 0;', changedWords: [[0, 3]] },
    { change: 'removed', text: 'one' },
    { change: 'added', text: 'const total = 0;', changedWords: [[0, 5]] },
    { change: 'added', text: 'other' },
  ]);
});

it('keeps every line of an edit that is too large to compare', () => {
  const numbered = (word) => Array.from({ length: 500 }, (_, n) => `${word}${n}`);
  const lines = editLines({ before: numbered('old'), after: numbered('new') });
  expect(lines.map(({ text }) => text)).toEqual([...numbered('old'), ...numbered('new')]);
});
