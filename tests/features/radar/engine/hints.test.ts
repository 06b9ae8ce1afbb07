// Each forge's reader and the engine together, since a hint is only as true as what the reader made of the forge.
import { describe, expect, it } from 'vitest';
import { inline, pullWith, top, VIEWER, verdictOf } from '@/tests/support/conversation';
import { MINUTE, pass, readAt, readerOf, startAzureDevOps, startGitHub, startGitLab } from '@/tests/support/forges';

const QUESTION = '@you what clears this cache?';
const ON_A_LINE = { path: 'src/cache.ts' };

const START = {
  github: async () => (await startGitHub()).github,
  'azure-devops': startAzureDevOps,
  gitlab: startGitLab,
};

/** A pull request on which kim asked the viewer a question a minute ago. */
async function asked(forge, author = 'you') {
  const simulator = await START[forge]();
  const pull = simulator.pull('sample/app', { author });
  const question = QUESTION.replace('@you', simulator.mention?.('you') ?? '@you');
  const ask = () => pull.thread('kim', question, ON_A_LINE);
  const thread = ask();
  pass(MINUTE);

  async function verdict(token = simulator.token('you')) {
    const { user } = await readerOf(simulator, token).identify();
    const { value } = await readAt(readerOf(simulator, token, { user }), pull);
    return verdictOf(value, [user]);
  }
  const hints = async (token) => (await verdict(token)).requests.map((request) => request.hints);
  return { simulator, pull, thread, ask, verdict, hints };
}

describe.each(Object.keys(START))('"you pushed since" on %s', (forge) => {
  it('follows a push of your own, and changes nothing else', async () => {
    const { pull, verdict } = await asked(forge);
    const before = await verdict();
    expect(before.requests).toMatchObject([{ closure: null }]);
    expect(before.requests[0]).not.toHaveProperty('hints');
    pull.push();
    expect(await verdict()).toEqual({ ...before, requests: [{ ...before.requests[0], hints: ['pushed-since'] }] });
  });

  it('is not given to what was asked after the push', async () => {
    const { pull, ask, hints } = await asked(forge);
    pull.push();
    pass(MINUTE);
    ask();
    expect(await hints()).toEqual([['pushed-since'], undefined]);
  });

  it.each(['you', 'alex'])("is not given for somebody else's push to a pull request by %s", async (author) => {
    const { pull, hints } = await asked(forge, author);
    pull.push('alex');
    expect(await hints()).toEqual([undefined]);
  });

  it("is given on another's pull request only if the forge names the pusher", async () => {
    const { pull, hints } = await asked(forge, 'alex');
    pull.push('you');
    expect(await hints()).toEqual([forge === 'github' ? undefined : ['pushed-since']]);
  });
});

describe.each(['github', 'gitlab'])('on %s', (forge) => {
  const draft = (pull, thread, writer) =>
    forge === 'gitlab'
      ? pull.draftReply(thread, writer, 'The refund handler.')
      : pull.reply(thread, writer, 'The refund handler.', { review: pull.review(writer, 'PENDING') });

  it('your unsent reply is a hint on its own thread, which still awaits', async () => {
    const { pull, thread, ask, verdict } = await asked(forge);
    const other = ask();
    const before = await verdict();
    draft(pull, thread, 'you');
    draft(pull, other, 'alex');
    const [first, second] = before.requests;
    expect(await verdict()).toEqual({ ...before, requests: [{ ...first, hints: ['unsent-reply'] }, second] });
  });

  it('a changed line is a hint on its own thread, whoever changed it', async () => {
    const { pull, thread, ask, verdict } = await asked(forge);
    ask();
    const before = await verdict();
    pull.push('alex', { changing: [thread] });
    const [first, second] = before.requests;
    expect(await verdict()).toEqual({ ...before, requests: [{ ...first, hints: ['outdated-line'] }, second] });
  });

  it('all three come together, and go with the answer', async () => {
    const { pull, thread, verdict, hints } = await asked(forge);
    pull.push('you', { changing: [thread] });
    draft(pull, thread, 'you');
    expect(await hints()).toEqual([['pushed-since', 'unsent-reply', 'outdated-line']]);
    pull.reply(thread, 'you', 'The refund handler does.');
    expect((await verdict()).requests.map(({ closure, hints }) => [closure, hints])).toEqual([['answered', undefined]]);
  });
});

describe('on GitHub, which shows only the last commit', () => {
  it.each([
    ['an address of no account', null, {}, ['pushed-since']],
    ['you on the site', 'you', { viaWeb: true }, ['pushed-since']],
    ['somebody else on the site', 'alex', { viaWeb: true }, undefined],
  ])('a commit by %s', async (_, maker, details, expected) => {
    const { pull, hints } = await asked('github');
    pull.push(maker, details);
    expect(await hints()).toEqual([expected]);
  });

  it('a commit dated ahead is no push since a later question', async () => {
    const { pull, ask, hints } = await asked('github');
    pull.push('you', { committedAt: Date.now() + 60 * MINUTE });
    pass(MINUTE);
    ask();
    expect(await hints()).toEqual([['pushed-since'], undefined]);
  });

  it('an edit of the question after the push takes the hint away', async () => {
    const { pull, thread, hints } = await asked('github');
    pull.push();
    pass(MINUTE);
    pull.edit(thread.comments[0], 'What clears this cache after a refund?');
    expect(await hints()).toEqual([undefined]);
  });

  it('a token that may not read commits loses only that hint', async () => {
    const { simulator, pull, thread, hints } = await asked('github');
    simulator.repository('sample/app', { private: true });
    simulator.organisation('sample', { members: ['you'] });
    pull.push('you', { changing: [thread] });
    const narrow = simulator.token('you', { scopes: null, owner: 'sample', permissions: [] });
    expect(await hints(narrow)).toEqual([['outdated-line']]);
  });
});

describe('on GitLab, where drafts cost a request', () => {
  const draftReads = ({ requests }) => requests.filter(({ name }) => name.endsWith('/draft_notes')).length;

  it("they are read on another's merge request only once your review has started", async () => {
    const { simulator, pull, thread, hints } = await asked('gitlab', 'alex');
    pull.requestReview('you');
    expect([await hints(), draftReads(simulator)]).toEqual([[undefined], 0]);
    pull.draftReply(thread, 'you', 'The refund handler.');
    expect([await hints(), draftReads(simulator)]).toEqual([[['unsent-reply']], 1]);
  });

  it('they are not read when you have had the last word', async () => {
    const { simulator, pull, thread, hints } = await asked('gitlab');
    pull.reply(thread, 'you', 'The refund handler does.');
    await hints();
    expect(draftReads(simulator)).toBe(0);
  });

  it('a draft can answer a lone comment, and one that starts a discussion answers nothing', async () => {
    const { pull, hints } = await asked('gitlab');
    pull.draftReply(pull.thread('robin', 'Is it behind a flag?'), 'you', 'It is.');
    pull.draftReply(null, 'you', 'A note.');
    expect(await hints()).toEqual([undefined, ['unsent-reply']]);
  });

  it('a server without them loses only that hint', async () => {
    const { simulator, pull, hints } = await asked('gitlab');
    simulator.intercept = ({ name }) => (name.endsWith('/draft_notes') ? { status: 404, body: {} } : undefined);
    pull.push();
    expect([await hints(), draftReads(simulator)]).toEqual([[['pushed-since']], 1]);
  });

  it("a person's comment in the words of a system note is no hint", async () => {
    const { pull, thread, hints } = await asked('gitlab');
    pull.reply(thread, 'robin', 'changed this line in my own branch');
    pull.thread('you', 'added 2 commits', { path: 'src/other.ts' });
    expect((await hints()).filter(Boolean)).toEqual([]);
  });
});

it('a conversation that was stored without these facts has no hints', () => {
  const pull = pullWith([inline('kim', 'Why?'), top('alex', 'Is it behind a flag?')]);
  expect(pull).not.toHaveProperty('pushes');
  expect(verdictOf(pull, [VIEWER]).requests.map(({ hints }) => hints)).toEqual([undefined, undefined]);
});
