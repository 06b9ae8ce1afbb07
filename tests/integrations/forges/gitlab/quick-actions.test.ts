import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { expect, it } from 'vitest';
import { withoutQuickActions } from '@/lib/integrations/forges/gitlab/quick-actions';
import { quickActionsIn } from '@/tools/simulators/gitlab/quick-actions';

const markdown = new MarkdownIt({ html: true });

it.each([
  '/merge',
  '  /merge',
  'Done.\r\n/CLOSE\r\n',
  'Done.\n/label ~bug\n/assign @kim',
  '> quoted\n\n/approve',
  '> quoted\n/approve',
  '- item\n/approve',
  '~~~\n/close\n~~~',
  '```\n/close\n\tkept',
  '````\n```\n```\n/close\n````\n/merge',
  'Look:\n ```\n/close\n ```',
])('runs nothing of %j, which reads as before', (typed) => {
  expect(quickActionsIn(typed)).not.toEqual([]);
  const sent = withoutQuickActions(typed);
  expect([quickActionsIn(sent), markdown.render(sent)]).toEqual([[], markdown.render(typed)]);
});

it.each(['/usr/bin/env is used', 'See /close and\n// a comment', '```\n/usr/bin\n```', 'Code:\n\n    /close'])(
  'leaves %j as it was typed',
  (typed) => expect(withoutQuickActions(typed)).toBe(typed),
);

it('puts no backslash into a code span', () => {
  expect(withoutQuickActions('A `span\n/close here` and\n/merge')).toBe('A `span\n /close here` and\n\\/merge');
});

it('leaves no line that begins with a command, however the text is parsed', () => {
  const pieces = [
    '/close',
    '/cl',
    'ose',
    '\n',
    '\n\n',
    '\r',
    ' ',
    '    ',
    '\t',
    '```',
    '~~~',
    '`',
    '> ',
    '>>>',
    '- ',
    '<pre>',
    'a',
  ];
  const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 14 }).map((parts) => parts.join(''));
  const property = fc.property(texts, (typed) => {
    expect(withoutQuickActions(typed).replaceAll('\r', '').trim()).not.toMatch(/^\/\w+(?:\s|$)/m);
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});
