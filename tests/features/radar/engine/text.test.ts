import { describe, expect, it } from 'vitest';
import { readDiscussion } from '@/lib/features/radar/engine/discussion';
import { parseComment } from '@/lib/features/radar/engine/text/markdown';
import { pullWith, top, VIEWER } from '@/tests/support/conversation';

const said = (body) => parseComment(body).sentences.map(({ text }) => text);

describe('what the writer said', () => {
  it.each([
    ['<p>Is it safe?</p><p>I doubt it.</p>', ['Is it safe?', 'I doubt it.']],
    ['<div align="center">\nAdd a <b>test</b> &amp; a note.\n</div>', ['Add a test & a note.']],
    ['<ul>\n    <li>Rename it</li>\n    <li>Close it</li>\n</ul>', ['Rename it', 'Close it']],
    ['<table><tr><td>a.ts</td><td>Check for null</td></tr></table>', ['a.ts', 'Check for null']],
    ['| File | Issue |\n|---|---|\n| a.ts | Check for null |', ['File', 'Issue', 'a.ts', 'Check for null']],
    ['> [!CAUTION]\n> This drops the table.', ['This drops the table.']],
    ['> **Warning**\n> This drops the table.', ['Warning', 'This drops the table.']],
    ['<details><summary>More</summary>\nWhy twice?\n</details>', ['More', 'Why twice?']],
    ['<img src="https://example.com/a.png">\nWhy so wide?', ['Why so wide?']],
    ['![a](https://example.com/a.png) Why so wide?', ['Why so wide?']],
    ['> Why twice?\nFor retries.', ['For retries.']],
    ['The <s> tag is wrong.\n\nCan you drop it?', ['The `<s>` tag is wrong.', 'Can you drop it?']],
    ['Use `a ? b : c`. It is shorter, e.g. here.', ['Use `a ? b : c`.', 'It is shorter, e.g. here.']],
    ['見ました。これは必要ですか？', ['見ました。', 'これは必要ですか？']],
  ])('counts in %j', (body, sentences) => expect(said(body)).toEqual(sentences));

  it.each([
    '> Why twice?',
    '>>>\nWhy twice?\n\nAnd why here?\n>>>',
    '<blockquote>Why twice?</blockquote>',
    '```\nWhy twice?\n```',
    '<pre>\nWhy twice?\n\nAnd why here?\n</pre>',
    '<!--\nWhy twice?\n\nAnd why here?\n-->',
    '~~Why twice?~~',
    '~Why twice?~',
    '<del>Why twice?</del>',
  ])('leaves out %j', (body) => expect(said(`Fine.\n\n${body}\n\nThanks.`)).toEqual(['Fine.', 'Thanks.']));
});

describe('a reply by e-mail', () => {
  it.each([
    'On Thu, 3 Sep 2026 at 09:00, Sample ***@***.***> wrote:\n> Why twice?',
    'On Thu, 3 Sep 2026 at 09:00, Sample ***@***.***>\nwrote:\n\n> Why twice?',
    'On Thursday, September 3, 2026, 9:00 AM, Sample ***@***.***> wrote:\n\nWhy twice?',
    'Am 03.09.2026 um 09:00 schrieb Sample <sample@example.com>:\n\nWhy twice?',
    '2026年9月3日 9:00 Sample ***@***.***>:\n\nWhy twice?',
    'From: Sample ***@***.***>\nSent: Thursday\nSubject: Re: Totals\n\nWhy twice?',
    'Von: Sample ***@***.***>\nGesendet: Donnerstag\n\nWhy twice?',
    '-----Original Message-----\nFrom: Sample\n\nWhy twice?',
    '-- \nSample, Accounts\nPlease delete this if it is not for you.\n\nOn 3 Sep 2026 ***@***.*** wrote:\n\nWhy twice?',
  ])('only quotes the message that it echoes: %j', (echo) => {
    const { sentences, quotations } = parseComment(`For retries.\n\n${echo}`.replaceAll('\n', '\r\n'));
    expect(sentences.map(({ text }) => text)).toEqual(['For retries.']);
    expect(quotations).toContain('Why twice?');
  });

  it('keeps an answer that is written under the echo', () => {
    const body = 'On 3 Sep 2026, Sample ***@***.***> wrote:\n> Why twice?\n\nFor retries. Is that bad?\n\n-- \nSample';
    expect(said(body)).toEqual(['For retries.', 'Is that bad?']);
  });

  it.each([
    'Fine.\n\n--\n\nCan you add a test?',
    'Fine.\n\n```sql\n-- \nselect 1\n```\n\nCan you add a test?',
    'Fine.\n\nOn the issue you wrote:\n\nCan you add a test?',
    'Fine.\n\nCo-authored-by: Sample <sample@example.com>\nSigned-off-by: Sample <sample@example.com>\n\nCan you add a test?',
  ])('is not seen in %j', (body) => expect(said(body).at(-1)).toBe('Can you add a test?'));
});

describe('people become roles', () => {
  function inputOf(body, viewer = VIEWER) {
    const pull = pullWith([top('noor-s', 'Seen.'), top('robin', body)], { author: 'jo-s' });
    return readDiscussion(pull, [viewer], []).turns[1].input.sentences.join(' ');
  }

  it.each([
    ['@YOU, @jo-s, @noor-s and @stranger', '@Sam, @Alex, @Kim and @Kim'],
    ['Sam Sample, ask noor-s', 'Sam, ask Kim'],
    ['Samantha and Alex said so', 'Samantha and Kim said so'],
    ['@sample/core can you look?', '@Kim can you look?'],
    ['@ts-ignore hides it, as do @types/node and @Retry(3)', 'X hides it, as do X and X(3)'],
    ['@MainActor or @pytest.fixture', '@X or @X'],
    ['Mail team@you.example about `@you` in 4f2a9c1', 'Mail team@you.example about X in commit'],
  ])('in %j', (body, input) => expect(inputOf(body)).toBe(input));

  it('takes a name that is also a word for a name only where it is used as one', () => {
    const will = { ...VIEWER, name: 'Will Sample' };
    expect(inputOf('Will fix. It will do. Will, is that right? Ask Will.', will)).toBe(
      'Will fix. It will do. Sam, is that right? Ask Sam.',
    );
  });

  it('keeps what names the viewer, and the questions, of a comment that is too long to read whole', () => {
    const filler = 'The job ran all night without a hitch. '.repeat(100);
    const input = inputOf(`${filler}@you the batch is too large. ${filler}Is that known? ${filler}`);
    expect(input).toContain('@Sam the batch is too large.');
    expect(input).toContain('Is that known?');
    expect(input.length).toBeLessThan(1500);
  });
});
