import { expect, it } from 'vitest';
import { readDiscussion } from '@/lib/features/radar/engine/discussion';
import { explainComments } from '@/lib/features/radar/explain/explain';
import { testCaseOf } from '@/lib/features/radar/explain/test-case';
import { contextOf, inline, pullWith, top, verdictOf } from '@/tests/support/conversation';
import { actorNamed, toPullRequest } from '@/tools/cases/cases';
import { NGRAM } from '@/tools/cases/classifiers';

const viewer = { ...actorNamed('sam-s'), name: 'Sam Exampleson', nicknames: ['Sammy'] };

function copyOf(comments, change = () => {}, classifier = NGRAM) {
  const pull = pullWith(comments, { author: 'kim-k', requested: ['noor-n'] });
  change(pull);
  return testCaseOf(pull, explainComments(pull, contextOf([viewer]), classifier), [viewer]);
}

it('leaves no name, address, path or title of the original', () => {
  const copy = copyOf(
    [
      top('kim-k', 'Sammy, can you confirm? Kimberley Doe and @outsider.one asked, see https://wiki.corp.test/kim-k.'),
      inline('ROBIN-r', 'Ask @corp/platform or kim@corp.test, like robin-r did. Thanks [@Noor N](mention:noor-n)'),
      top('deploy-bot', 'Deployed for @KIM-K.'),
    ],
    (pull) => Object.assign(pull.author, { name: 'Kimberley Doe' }),
  );
  expect(copy).not.toMatch(/sam-s|sammy|kim|doe\b|outsider|corp|robin|noor|deploy-bot|sample\/app|sample\.ts/i);
  expect(JSON.parse(copy)).toMatchObject({
    viewers: ['anon-viewer'],
    comments: [
      { body: expect.stringMatching(/^anon-viewer, can you confirm\? .* https:\/\/example\.com\/\.$/) },
      {},
      { authorType: 'Bot' },
    ],
    expected: [{ viewer: 'anon-viewer', id: 1, blocking: false }],
  });
});

it('keeps a link to a comment leading there', () => {
  const copy = copyOf([
    top('kim-k', '@sam-s when?', { id: 700 }),
    top('sam-s', 'https://github.com/sample/app/pull/7/files#issuecomment-700 Friday'),
  ]);
  expect(JSON.parse(copy).comments[1].body).toBe('https://github.com/example/example/pull/1#issuecomment-1 Friday');
});

it.each([
  ['Müller and İlker said so, on feature/kim-k-fix, _Sammy_.', /müller|lker|kim|sammy/i],
  ['www.corp.test/a HTTPS://CORP.TEST/b ssh://db.corp.test git@corp.test:corp/app.git josé@corp.test', /corp|jos/i],
  ['![plan](/uploads/abc/secret.png) for src/sample.ts, as in sample/app#12', /secret|sample/],
])('leaves nothing of %j', (body, original) => {
  const rename = (pull) => Object.assign(pull.author, { name: 'Müller, İlker (Sales)' });
  expect(copyOf([inline('kim-k', body)], rename)).not.toMatch(original);
});

it('leaves code, and words that only start like a name', () => {
  const body = 'Kimono `@Override`\n```suggestion\n@Override\n```';
  const copy = copyOf([inline('kim-k', body)], (pull) => Object.assign(pull.author, { name: 'Kim' }));
  expect(JSON.parse(copy).comments[0].body).toBe(body);
});

it.each([
  ['Sammy, can you look? Thanks, Will.', ['Sam, can you look?', 'Thanks, Alex.']],
  ['I will ask @noor-n and @here about @ts-ignore and @types/node.', ['I will ask @Kim and everybody about X and X.']],
  ['Exampleson wrote this.', ['somebody wrote this.']],
])('gives the classifier the same people in %j', (body, sentences) => {
  const copy = JSON.parse(copyOf([top('noor-n', body)], (pull) => Object.assign(pull.author, { name: 'Will Doe' })));
  const [turn] = readDiscussion(
    toPullRequest(copy),
    copy.viewers.map((login) => actorNamed(login)),
    [],
  ).turns;
  expect(turn.input.sentences).toEqual(sentences);
});

it('expects what is listed, and allows either verdict on what is not sure', () => {
  const classifier = {
    ...NGRAM,
    asksViewer: ({ sentences }) => (sentences[0].includes('when') ? 1 : 0.3),
    closes: () => 0,
  };
  const copy = copyOf([top('kim-k', '@sam-s when?'), top('noor-n', '@sam-s hmm.')], undefined, classifier);
  expect(JSON.parse(copy)).toMatchObject({
    expected: [{ viewer: 'anon-viewer', id: 1, blocking: false }],
    either: [{ viewer: 'anon-viewer', id: 2 }],
  });
});

it('gives different conversations different ids', () => {
  const idOf = (body) => JSON.parse(copyOf([top('kim-k', body)])).id;
  expect(idOf('Why?')).not.toBe(idOf('When?'));
});

it('keeps an account whose name casts doubt on it doubtful', () => {
  const copy = JSON.parse(copyOf([top('greenrobot', '@sam-s could you please fix the failing test?')]));
  const { requests } = verdictOf(toPullRequest(copy), [actorNamed('anon-viewer')]);
  expect(requests.map(({ doubt }) => doubt)).toEqual(['automation-name']);
});
