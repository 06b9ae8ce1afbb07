import { expect, it } from 'vitest';
import { compose, reminderFor } from '@/lib/features/radar/replies/compose';
import { quotationOf } from '@/lib/features/radar/replies/quotation';
import { readSnapshot } from '@/lib/features/radar/store/snapshot';
import { asked, press } from './support';

const person = (id, handle) => ({ id, handle, mention: handle });
const pullOn = (forge, people = []) => ({
  repository: { forge },
  comments: [],
  reviews: [],
  threads: [],
  requestedReviewers: people,
});
const URL = 'https://github.com/sample/app/pull/1#issuecomment-7';
const FILLER = 'The rest of this change reads well, and the names are much clearer than before. '.repeat(5);

it.each([
  ['Done.', '@kim Done.'],
  ['@kim, done.', '@kim, done.'],
  ['@kimberly did it.', '@kim\n\n@kimberly did it.'],
  ['- one\n- two', '@kim\n\n- one\n- two'],
  ['```sh\nls\n```', '@kim\n\n```sh\nls\n```'],
  ['\n    indented()\n', '@kim\n\n    indented()'],
  ['Title\n===', '@kim\n\nTitle\n==='],
])('puts one mention before %j, and leaves its Markdown whole', (typed, expected) => {
  const opening = { quotation: '> Why?', addressee: person('1', 'kim') };
  expect(compose(typed, opening, pullOn('github')).body).toBe(`> Why?\n\n${expected}`);
});

it.each([
  ['Thanks @Kim Sample!', 'Thanks @<K1>!'],
  ['@noor, see above', '@<N1>, see above'],
  ['@Kim, which of you?', '@Kim, which of you?'],
  ['@Noorish and a@Noor', '@Noorish and a@Noor'],
  ['`@Noor` and\n```\n@Noor\n```\n@Noor', '`@Noor` and\n```\n@Noor\n```\n@<N1>'],
])('mentions by id on Azure DevOps: %j', (typed, body) => {
  const people = [person('k1', 'Kim Sample'), person('k2', 'Kim Other'), person('n1', 'Noor Sample')];
  expect(compose(typed, undefined, pullOn('azure-devops', people))).toEqual({ shown: typed, body });
});

it.each([
  ['> Earlier words\n\nPing @org/team <img src=x> [a](https://sample.test)', '> Ping `@org/team`  \n> […]  \n> a'],
  [
    'I suggest\n1. Filling the gaps.\n2. Naming them\n\nOr not.',
    '> I suggest  \n> • Filling the gaps.  \n> • Naming them  \n> Or not.',
  ],
  ['Why not\n```\nopen();\n```\ninstead? It is safe.', '> Why not  \n> […]  \n> instead? It is safe.'],
  ['<!-- hidden -->\nAsk @<0A1B> about !3', '> Ask `@\u200B<0A1B>` about `!3`'],
  ['```suggestion\nx = 1\n```', URL],
  [`${FILLER}Could you add a test for the empty case?`, '> Could you add a test for the empty case?'],
  [`${FILLER}Thanks a lot, could you add a test for it?`, '> Thanks a lot, could you add a test for it?'],
])('quotes %j as text', (body, quotation) => {
  expect(quotationOf({ body, url: URL }, 'Could you add a test for the empty case?')).toBe(quotation);
});

it.each([
  'Why?',
  `Could you explain ${'why the limit and the `retry_count` differ, '.repeat(9)}please?`,
  `${FILLER}Could you add a test for https://sample.test/a_b?c=1 and ~~not~~ *this* one?`,
  'Could you do these?\n- add a test\n- run\n  ```\n  make\n  ```\n- rename the flag',
  'この上限はなぜこんなに低いのですか？',
])('quotes so that the engine finds the request: %j', async (question) => {
  const { item, pull } = await asked('github', { topLevel: true, question });
  pull.comment('noor', 'The nightly build is green again.');
  expect(await press(item, 'Gateway.')).toBe('Replied');
  expect((await readSnapshot()).pulls[0].verdict.requests).toEqual([]);
});

it('drafts a reminder only for what has no answer', () => {
  const item = { kind: 'sent-request', pull: pullOn('gitlab'), comment: { askedOf: [person('1', 'kim')] } };
  expect(reminderFor(item)).toMatch(/^@kim Could you/);
  expect(reminderFor({ ...item, comment: { ...item.comment, answer: {} } })).toBeUndefined();
  expect(reminderFor({ ...item, kind: 'promise' })).toBeUndefined();
});
