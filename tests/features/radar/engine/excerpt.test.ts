// The classifier here is a stand-in: a sentence asks if it has a question mark or says "please".
import { describe, expect, it } from 'vitest';
import { SENTENCE_TAGS } from '@/lib/features/radar/engine/classifier/types';
import { tidy, truncate } from '@/lib/features/radar/engine/excerpt/shorten';
import { judge } from '@/lib/features/radar/engine/judge';
import { whyRespond } from '@/lib/features/radar/report/strings';
import { contextOf, inline, pullWith, top } from '@/tests/support/conversation';

const tagsOf = (sentence) => ({
  ...Object.fromEntries(SENTENCE_TAGS.map((tag) => [tag, 0])),
  asks: Number(/[?？]|please/i.test(sentence)),
  blocked: Number(/stuck/.test(sentence)),
});
const BY_PUNCTUATION = {
  tagSentences: ({ sentences }) => sentences.map(tagsOf),
  tagCommitments: () => [],
  tagComment: () => ({ stall: 0, automatic: 0 }),
  asksViewer: () => 1,
  closes: () => 0,
  canRead: () => true,
};
const lastRequestOn = (pull) => judge(pull, contextOf(), BY_PUNCTUATION).requests.at(-1);
const lastRequestIn = (...comments) => lastRequestOn(pullWith(comments));
const wordsOf = (body) => lastRequestIn(inline('kim', body)).words;
const fenced = (code, language = '') => `\`\`\`${language}\n${code}\n\`\`\``;
const HASH = '1a2b3c4d5e6f70819a2b3c4d5e6f70819a2b3c4d';

describe('the request comes first', () => {
  const ask = 'could you rename the column to `paid_at`?';

  it.each([
    'Thanks for the quick turnaround! ',
    'Concept ACK. ',
    `Tested ACK ${HASH}\n\n`,
    'Hi @you, ',
    '@you ',
    '@alex @you: ',
    '@you\n\n',
    '/retest\n\n',
    'Sam, ',
    'Looks good to me, but ',
    'Hmm, ',
    `In commit "Add the column" (${HASH})\n\n`,
    'Danke dir! ',
  ])('after %j', (preamble) => expect(wordsOf(preamble + ask)).toBe(ask));

  it.each([
    'Thanks to the index, could we drop the cache?',
    'Great care is needed here, so could you add a lock?',
    'Nice to have: could the limit be a setting?',
    'Looks good except for the timeout, could you raise it?',
    "@you's patch did the opposite, so which is right?",
    'Thanks!',
  ])('and %j loses nothing', (body) => expect(wordsOf(body)).toBe(body));

  it('with what led up to it afterwards', () => {
    expect(
      wordsOf(
        'The pool is never closed when the import fails halfway. Please release the handle in a `finally` block.',
      ),
    ).toBe('Please release the handle in a `finally` block. (The pool is never closed when the import fails halfway.)');
  });

  it.each([
    ['Refunds are capped now, with a test.', '', 'Could you take another look?'],
    ['A counter lets the old call run.', `I meant:\n${fenced('stop();')}\n`, 'Could you abort the request instead?'],
  ])('before the lead-in %j', (leadIn, code, request) => {
    expect(wordsOf(`${leadIn} ${code}${request}`)).toBe(`${request} (${leadIn})`);
  });

  it('after a mention that the forge shows by name', () => {
    const pull = pullWith([top('kim', 'raw')]);
    pull.comments[0].text = '[@Sam Sample](mention:you) which region holds the backups?';
    expect(lastRequestOn(pull).words).toBe('which region holds the backups?');
  });
});

describe('words that lean on others', () => {
  const filler = 'The importer ran for a whole night on the staging copy of the orders table. '.repeat(4);

  it.each([
    ['Refunds are now rounded down.', 'Is that intentional?'],
    ['We could keep one queue for each tenant.', 'WDYT?'],
    ['Some callers pass no limit at all.', '(please see the nightly export job, for one of several examples)'],
    ['The footer overlaps the last row.', 'Can you fix this?'],
    ['Die Summe wird jetzt abgerundet.', 'Ist das so gewollt oder ein Versehen?'],
    ['金額が切り捨てられています。', '意図通りですか？'],
  ])('keep the sentence before: %s %s', (before, ask) => {
    expect(lastRequestIn(top('kim', `${filler}\n\n${before} ${ask}`)).words).toContain(`${before} ${ask}`);
  });

  it('follow a long sentence, which is cut to leave them room', () => {
    const words = wordsOf(
      `My suggestion is ${'one queue for each tenant, '.repeat(12)}and no more. What do you think?`,
    );
    expect(words).toMatch(/^My suggestion is one queue .*… What do you think\?$/);
  });

  it('name the sentence of a long comment that has their subject', () => {
    const comments = [inline('kim', 'Why?'), inline('you', `${filler}The \`retries\` limit stays at five.`)];
    expect(lastRequestIn(...comments, inline('kim', 'Are five `retries` enough?')).words).toContain(
      '(re: “The `retries`',
    );
  });

  it('follow the sentence that introduces their list', () => {
    expect(wordsOf('Before the release:\n- bump the version\n- please sign all of the archives')).toBe(
      'Before the release: … please sign all of the archives',
    );
  });

  it('name the line that they are on', () => {
    const pull = pullWith([inline('kim', '?')]);
    Object.assign(pull.threads[0], {
      line: 2,
      hunk: [{ text: 'open();' }, { text: '  debugger;', isCommented: true }],
    });
    expect(lastRequestOn(pull).words).toBe('? (re: “`debugger;`”)');
  });

  it('name the note that they extend to other things', () => {
    const same = 'Same for `readTotals`, `readRefunds` and the two readers below';
    const notes = [inline('kim', 'Please close the file.', { thread: 1 }), inline('kim', same, { thread: 2 })];
    expect(lastRequestIn(...notes).words).toBe(`${same} (re: “Please close the file.”)`);
  });

  it('name the quotation that they answer', () => {
    expect(wordsOf('> > Is it safe?\n>\n> The lock is never contended.\n\nAre you sure?')).toBe(
      'Are you sure? (re: “The lock is never contended.”)',
    );
  });

  it('name the comment that they answer', () => {
    const comments = [inline('kim', 'Why a list?'), inline('you', 'Thanks! The order matters to the export.')];
    expect(lastRequestIn(...comments, inline('kim', 'Does it?')).words).toBe(
      'Does it? (re: “The order matters to the export.”)',
    );
  });

  it('name the note that they repeat, and no note that they do not', () => {
    const notes = ['Please close the file.', 'Same here', 'Ditto'].map((body, thread) =>
      inline('kim', body, { thread }),
    );
    expect(lastRequestIn(...notes).words).toBe('Ditto (re: “Please close the file.”)');
    expect(lastRequestIn(notes[0], inline('kim', 'This one too.', { thread: 9 })).words).toContain('close the file');
    expect(lastRequestIn(notes[0], inline('kim', 'Why this?', { thread: 9 })).words).toBe('Why this?');
  });

  it('name what a bare ping follows, but not what comes before a request that is whole', () => {
    const before = top('alex', 'The export could be dropped altogether.');
    expect(lastRequestIn(before, top('kim', 'ping @you')).words).toBe(
      'ping @you (re: “The export could be dropped altogether.”)',
    );
    expect(lastRequestIn(before, top('kim', 'Please rebase.')).words).toBe('Please rebase.');
  });

  it('keep replies to two quotations apart', () => {
    expect(wordsOf('> It retries twice.\n\nWhy not more?\n\n> Old rows stay.\n\nFor how long?')).toBe(
      'Why not more? (re: “It retries twice.”) … For how long? (re: “Old rows stay.”)',
    );
    expect(wordsOf('> It retries twice.\n\nFair enough.\n\n> Old rows stay.\n\nFor how long?')).toBe(
      'For how long? (re: “Old rows stay.”)',
    );
  });
});

it.each([
  [`Please write it as:\n${fenced('return total ?? 0;')}`, 'Please write it as: `return total ?? 0;`'],
  [`Why not\n${fenced('open();\nclose();')}\ninstead?`, 'Why not `open(); …` instead?'],
  [`Please try:\n${fenced('--- a/x\n+++ b/x\n@@ -1 +1 @@\n-slow();\n+fast();', 'diff')}`, 'Please try: `fast();`'],
  ['Please cover these:\n- an empty cart\n- a refund', 'Please cover these: an empty cart; a refund'],
  ['Please word it like so:\n\n> Totals include tax.', 'Please word it like so: “Totals include tax.”'],
  ['Please fix the gap:\n\n![gap](https://example.com/a.png)', 'Please fix the gap: [picture]'],
  ['Test failure\n\n> expected 3, got 4', 'Test failure: “expected 3, got 4”'],
  [`Please use\n${fenced('openFile();')}\nThe rest is fine.`, 'Please use: `openFile();`; The rest is fine.'],
  ['Please fix these:\n12\nhttps://example.com/a\n40\nhttps://example.com/b', 'Please fix these: [links]'],
  [fenced('const limit = 5;'), 'Code: `const limit = 5;`'],
])('what a sentence announces is shown: %j', (body, words) => expect(wordsOf(body)).toBe(words));

it.each([
  ['', 'Suggested edit to sample.ts'],
  [
    'And then you can drop it from all of the callers as well.',
    'And then you can drop it from all of the callers as well. [suggested edit: `let sum = 0;`]',
  ],
  ['Typo.', 'Suggested edit to sample.ts: Typo.'],
  ['Simpler:', 'Suggested edit to sample.ts: Simpler: `let sum = 0;`'],
  [
    'Please start from zero, or an empty cart has no total.',
    'Please start from zero, or an empty cart has no total. [suggested edit]',
  ],
])('a suggested edit with the words %j', (body, words) => {
  expect(wordsOf(`${body}\n${fenced('let sum = 0;', 'suggestion')}`)).toBe(words);
});

it.each([
  ['https://github.com/sample/app/pull/12/files', '#12'],
  ['https://github.com/sample/tools/issues/3', 'tools#3'],
  ['https://github.com/sample/app/pull/7#discussion_r99', '#7 (comment)'],
  ['https://gitlab.com/sample/web/-/merge_requests/4', 'web!4'],
  ['https://dev.azure.com/sample/shop/_git/api/pullrequest/5', 'api!5'],
  ['https://dev.azure.com/sample/shop/_git/api?path=/src/cart.cs&line=8', 'cart.cs:8'],
  [`https://github.com/sample/app/blob/${HASH}/src/cart.ts#L10-L12`, 'cart.ts:10'],
  [`https://github.com/sample/app/pull/7/commits/${HASH}`, '1a2b3c4'],
  ['https://www.example.com/docs/guide/retry-policy?utm=1', 'example.com/…/retry-policy'],
  ['https://user:pass@example.com/hooks/T0A1/x9YzQ2', 'example.com/hooks/…'],
  [HASH, '1a2b3c4'],
  [`\`git show ${HASH}\``, '`git show 1a2b3c4`'],
  ['`0xdeadbeef00 https://example.com/a/b`', '`0xdeadbeef00 https://example.com/a/b`'],
  ['12345678901', '12345678901'],
  ['123e4567-e89b-12d3-a456-426614174000', '123e4567-e89b-12d3-a456-426614174000'],
])('%s is shown as %s', (written, shown) => {
  expect(tidy(`See ${written}.`, 'https://github.com/sample/app/pull/7#issuecomment-1')).toBe(`See ${shown}.`);
});

it.each([
  ['Use the key abcdefghijklmnop here', 'Use the key…'],
  ['Call `first(a, b, c, d, e)` now', 'Call `first(a, b,…`'],
  ['あ'.repeat(30), `${'あ'.repeat(18)}…`],
])('cuts %j between words, and closes its code', (text, cut) => expect(truncate(text, 20)).toBe(cut));

it('gives the file and line of a thread, and none for a top-level comment', () => {
  const pull = pullWith([inline('kim', 'Why?')]);
  pull.threads[0].line = 12;
  expect(lastRequestOn(pull).location).toEqual({ path: 'src/sample.ts', line: 12 });
  expect(lastRequestIn(top('kim', 'Why?'))).not.toHaveProperty('location');
});

describe('"Why respond" quotes the words that prove a block', () => {
  it('unless the excerpt has them', () => {
    const request = lastRequestIn(top('kim', `@you I am stuck on ${HASH} until you answer, please.`));
    expect(request.words).toBe('I am stuck on 1a2b3c4 until you answer, please.');
    expect(whyRespond(request, 0)).toMatch(/; their comment says that they are held up\. Waiting/);
  });

  it('when they are in an earlier comment', () => {
    const comments = [
      'Which port? I am stuck without it.',
      'Could you tell me the port number for the staging database today?',
    ];
    const request = lastRequestIn(...comments.map((body) => inline('kim', body)));
    expect(whyRespond({ ...request, words: comments[1] }, 0)).toContain('they are held up: “I am stuck without it.”');
  });
});
