import { describe, expect, it, vi } from 'vitest';
import { exportBackup, importFile } from '@/entrypoints/options/backup';
import { deleteAllData } from '@/lib/core/backup/erase-data';
import { readOutbox } from '@/lib/core/outbox/store';
import { checkWriteScopes } from '@/lib/features/radar/replies/access';
import { possibleAuthors } from '@/lib/features/radar/replies/accounts';
import { obstacleTo, tokenHint } from '@/lib/features/radar/replies/obstacles';
import { orphansIn } from '@/lib/features/radar/replies/orphans';
import { placeOf } from '@/lib/features/radar/replies/place';
import { checkAgain, resumeReplies, sendReply } from '@/lib/features/radar/replies/send';
import { settleReplies } from '@/lib/features/radar/replies/settling';
import { replyStatusLookup } from '@/lib/features/radar/replies/status';
import { queueReply, readReplies, saveDraft } from '@/lib/features/radar/replies/store';
import { standUpOf } from '@/lib/features/radar/stand-up/stand-up';
import { readSnapshot } from '@/lib/features/radar/store/snapshot';
import { seenMarkOf } from '@/lib/features/radar/triage/marks';
import { changeTriage } from '@/lib/features/radar/triage/store';
import { muteKeyOf } from '@/lib/features/radar/triage/triage';
import { readAccounts, updateAccount } from '@/lib/integrations/forges/accounts/store';
import { readConversation } from '@/lib/integrations/forges/sync/conversation-store';
import { MINUTE, pass, radar, scanned, setUp, signInAsOwn, signInTo } from '@/tests/support/forges';
import { createLockManager } from '@/tests/support/locks';
import { loseNextAnswer } from '@/tools/simulators/lost-answers';
import { asked, awaitingNow, draftTexts, press, QUESTION, requestFor, STAGES, send } from './support';

const ANSWER = 'The gateway refuses anything larger.';
const GATEWAY_TIMEOUT = { status: 504, body: { message: 'Timed out' } };
const NEVER = new Promise(() => {});

const statusOf = async ({ pull, key }) => replyStatusLookup(await readSnapshot())(pull, key);
const isResolved = async ({ onForge }) => (await onForge()).threads[0].resolved;
const rescan = () => {
  pass(2 * MINUTE);
  return scanned({ everything: true }).then(settleReplies);
};

async function obstacleFor(item, action = 'reply') {
  const [conversation, accounts] = [await readConversation(item.pull), await readAccounts()];
  const place = placeOf(conversation, item.comment.commentId);
  return obstacleTo(action, conversation, place, accounts[0].user.id, accounts)?.cause;
}

/** Runs a press until `hook` stops the worker at the numbered write. Its locks go with it. */
async function dieAtWrite(simulator, hook, request, number = 1) {
  const original = simulator[hook];
  let writes = 0;
  await new Promise((died) => {
    simulator[hook] = (each) => {
      if (!each.isWrite || ++writes < number) return original(each);
      died();
      return NEVER;
    };
    void sendReply(request);
  });
  simulator[hook] = original;
  vi.stubGlobal('navigator', { onLine: true, locks: createLockManager() });
}

describe.each(Object.keys(STAGES))('on %s', (forge) => {
  it('replies in the thread, through the outbox, and leaves it open', async () => {
    const world = await asked(forge);
    expect(await press(world.item, ANSWER)).toBe('Replied');
    expect((await world.onForge()).threads).toMatchObject([
      { resolved: false, comments: [{ body: QUESTION }, { body: ANSWER }] },
    ]);
    expect([await awaitingNow(), await draftTexts()]).toEqual([[], []]);
    expect(await readOutbox()).toMatchObject([{ state: 'confirmed', about: { kind: 'reply', action: 'post' } }]);
    expect(JSON.stringify(await readOutbox())).not.toContain(ANSWER);
  });

  it.each([
    [ANSWER, 'Replied and resolved', [ANSWER]],
    [null, 'Resolved', []],
  ])('resolves, after the reply %j', async (typed, status, bodies) => {
    const world = await asked(forge);
    expect(await press(world.item, typed, { resolves: true })).toBe(status);
    expect([await world.held(), await isResolved(world), await awaitingNow()]).toEqual([bodies, true, []]);
  });

  it('answers a top-level request so that the engine reads it as the answer, and blocks no merge', async () => {
    const question = '@alex says that `a|b` in #12 is wrong.\n/close\nCould you explain the limit?';
    const world = await asked(forge, { topLevel: true, question });
    // A later comment comes between the two.
    world.pull.comment('noor', 'The nightly build is green again.');
    expect(await press(world.item, ANSWER)).toBe('Replied');
    const quotation = '> `@alex` says that `a|b` in `#12` is wrong. `/close`  \n> Could you explain the limit?';
    expect(await world.held()).toEqual([forge === 'azure-devops' ? ANSWER : `${quotation}\n\n@kim ${ANSWER}`]);
    expect((await world.onForge()).threads).toHaveLength(forge === 'azure-devops' ? 1 : 0);
    expect((await readSnapshot()).pulls[0].verdict.requests).toEqual([]);
  });

  it('hides the item from the press on, and lists it again after a reply that only stalls', async () => {
    const { item } = await asked(forge);
    const request = await requestFor(item, 'Let me check.');
    await queueReply(request);
    expect([await statusOf(item), await awaitingNow()]).toEqual(['sending', []]);
    await send(request);
    expect(await awaitingNow()).toMatchObject([{ key: item.key }]);
  });

  it.each([false, true])('settles a lost answer by reading the thread (top level: %s)', async (topLevel) => {
    const world = await asked(forge, { topLevel });
    void loseNextAnswer(world.simulator);
    expect(await press(world.item, `${ANSWER}\n/merge`)).toBe('Replied');
    expect([(await world.held()).length, world.writes().length, await draftTexts()]).toEqual([1, 1, []]);
    expect(await readOutbox()).toMatchObject([{ state: 'confirmed' }]);
  });

  it('settles a lost answer to resolving', async () => {
    const world = await asked(forge);
    void loseNextAnswer(world.simulator);
    expect([await press(world.item, null), world.writes().length]).toEqual(['Resolved', 1]);
  });

  it('brings the item back with its draft if the write did not arrive, and then sends it once', async () => {
    const world = await asked(forge);
    world.simulator.intercept = ({ isWrite }) => (isWrite ? GATEWAY_TIMEOUT : undefined);
    expect(await press(world.item, ANSWER, { resolves: true })).toMatch(/^Your reply was not sent.*does not show it/);
    expect([world.writes().length, await statusOf(world.item), await draftTexts()]).toEqual([1, 'failed', [ANSWER]]);
    expect(await awaitingNow()).toHaveLength(1);
    world.simulator.intercept = () => undefined;
    expect([await press(world.item, ANSWER), await world.held()]).toEqual(['Replied', [ANSWER]]);
  });

  it.each([
    ['the next press', (item) => press(item, ANSWER), []],
    ['the next scan', rescan, []],
    ['a press with other words', (item) => press(item, `${ANSWER} Sorry!`), [`${ANSWER} Sorry!`]],
  ])('leaves a reply unconfirmed while the forge is out of reach, until %s finds it', async (_, then, drafts) => {
    const world = await asked(forge);
    void loseNextAnswer(world.simulator).then(() =>
      Object.assign(world.simulator, { intercept: () => GATEWAY_TIMEOUT }),
    );
    expect(await press(world.item, ANSWER)).toMatch(/^Your reply may not have been sent/);
    expect(await draftTexts()).toEqual([ANSWER]);
    world.simulator.intercept = () => undefined;
    await then(world.item);
    expect([await world.held(), await draftTexts(), await awaitingNow()]).toEqual([[ANSWER], drafts, []]);
    expect(orphansIn(await readSnapshot())).toHaveLength(drafts.length);
  });

  it.each([
    ['beforeReply', 1, 'Replied and resolved', [ANSWER]],
    ['beforeReply', 2, 'Replied and resolved', [ANSWER]],
    ['intercept', 1, /^Your reply was not sent/, []],
    ['intercept', 2, /^Replied, but not resolved/, [ANSWER]],
  ])('repeats nothing after a worker that died in %s of write %i', async (hook, number, status, bodies) => {
    const world = await asked(forge);
    const request = await requestFor(world.item, ANSWER, { resolves: true });
    await dieAtWrite(world.simulator, hook, request, number);
    await resumeReplies();
    expect(await send(request)).toMatch(status);
    expect([await world.held(), await draftTexts()]).toEqual([bodies, bodies.length ? [] : [ANSWER]]);
  });

  it.each([false, true])('holds one reply for double presses and a stale tab (top level: %s)', async (topLevel) => {
    const world = await asked(forge, { topLevel });
    const [first, second, stale] = await Promise.all([1, 2, 3].map(() => requestFor(world.item, 'Let me check.')));
    await Promise.all([first, first, second].map(sendReply));
    expect([await send(stale), (await world.held()).length, await draftTexts()]).toEqual(['Replied', 1, []]);
    // Having seen the first, the user may say the same again.
    expect([await press(world.item, 'Let me check.'), (await world.held()).length]).toEqual(['Replied', 2]);
  });

  it('says that only the resolving failed, and keeps no draft to send again', async () => {
    const world = await asked(forge);
    const refusal = { status: 403, body: { message: 'Forbidden' } };
    world.simulator.intercept = ({ isWrite }) => (isWrite && world.writes().length === 2 ? refusal : undefined);
    expect(await press(world.item, ANSWER, { resolves: true })).toMatch(/^Replied, but not resolved.*does not let you/);
    expect([await world.held(), await awaitingNow()]).toEqual([[ANSWER], []]);
    expect(orphansIn(await readSnapshot())).toMatchObject([{ draft: undefined, reply: { isPosted: true } }]);
    world.thread.setResolved(true);
    await rescan();
    expect(orphansIn(await readSnapshot())).toEqual([]);
  });

  it('holds a reply back for a comment that the user has not seen, and carries the draft to its item', async () => {
    const world = await asked(forge);
    world.thread.reply('kim', 'Actually, could you remove the limit altogether?');
    expect(await press(world.item, ANSWER, { resolves: true })).toMatch(/not sent.*new or edited comment/);
    const [current] = await awaitingNow();
    expect(current.key).not.toBe(world.item.key);
    expect([world.writes(), await statusOf(current), orphansIn(await readSnapshot())]).toEqual([[], 'failed', []]);
    expect(await send({ ...(await requestFor(current, ANSWER)), key: world.item.key })).toBe('Replied');
    expect(await draftTexts()).toEqual([]);
  });

  it.each([
    ['edited', ({ comment }) => comment.edit('Why is the limit so high here?'), /new or edited/, 0],
    ['deleted', ({ comment }) => comment.remove(), /has been deleted/, 1],
    ['closed', ({ pull }) => pull.setOpen(false), /no longer open/, 1],
    ['offline', ({ network }) => Object.assign(network, { offline: true }), /^Your reply was not sent/, 0],
  ])('sends nothing, and keeps the draft in sight: %s', async (_, change, status, orphans) => {
    const world = await asked(forge);
    change(world);
    expect(await press(world.item, ANSWER)).toMatch(status);
    expect([world.writes(), await draftTexts()]).toEqual([[], [ANSWER]]);
    expect([orphansIn(await readSnapshot()).length, (await awaitingNow()).length]).toEqual([orphans, 1 - orphans]);
  });

  it('says what a token needs where the forge does not tell, until it has written', async () => {
    const fineGrained = (github) => github.token('you', { scopes: null, permissions: ['contents', 'comments'] });
    const { item } = await asked(forge, { token: forge === 'github' ? fineGrained : undefined });
    const { repository } = item.pull;
    const hint = async () => {
      const accounts = await readAccounts();
      return tokenHint(repository, accounts[0].user.id, accounts);
    };
    await checkWriteScopes(repository.site);
    expect(await hint()).toEqual(forge === 'gitlab' ? undefined : expect.stringMatching(/^Your token needs .*write/));
    expect([await press(item, ANSWER), await hint()]).toEqual(['Replied', undefined]);
  });

  it('knows a read-only token beforehand where the forge tells, else from its refusal, until it is replaced', async () => {
    const { item, simulator, stage, held } = await asked(forge, { access: 'read' });
    await checkWriteScopes(item.pull.repository.site);
    const count = simulator.requests.length;
    await checkWriteScopes(item.pull.repository.site);
    expect([simulator.requests.length, Boolean(await obstacleFor(item))]).toEqual([count, forge === 'gitlab']);
    expect(await press(item, ANSWER)).toBe('Your reply was not sent. Your token cannot write here.');
    expect(await obstacleFor(item)).toBe('Your token cannot write here.');

    const [{ id }] = await readAccounts();
    await signInAsOwn(signInTo(simulator, stage.token('you', 'write'), { replaces: id }));
    expect([await obstacleFor(item), await press(item, ANSWER), await held()]).toEqual([
      undefined,
      'Replied',
      [ANSWER],
    ]);
  });
});

describe('on GitHub', () => {
  it('leaves a pending review as it is, and replies once it has been submitted', async () => {
    const { item, simulator, writes, held } = await asked('github');
    const review = simulator.repositories[0].pulls[0].review('you', 'PENDING');
    expect(await press(item, ANSWER)).toMatch(/not sent. You have a pending review/);
    expect([writes(), review.state, await draftTexts()]).toEqual([[], 'PENDING', [ANSWER]]);
    expect([await obstacleFor(item), await obstacleFor(item, 'resolve')]).toEqual([
      expect.stringMatching(/pending/),
      undefined,
    ]);
    review.state = 'COMMENTED';
    await checkAgain(item.pull.repository.site, item.pull.url);
    expect([await obstacleFor(item), await press(item, ANSWER), await held()]).toEqual([
      undefined,
      'Replied',
      [ANSWER],
    ]);
  });

  it('names a review that was begun at the last moment', async () => {
    const { item, simulator, held } = await asked('github');
    simulator.intercept = ({ isWrite }) =>
      void (isWrite && simulator.repositories[0].pulls[0].review('you', 'PENDING'));
    expect([await press(item, ANSWER), await held()]).toEqual([expect.stringMatching(/pending review/), []]);
  });

  it('knows a classic token without the scope', async () => {
    const { item } = await asked('github', { token: (github) => github.token('you', { scopes: ['read:org'] }) });
    await checkWriteScopes(item.pull.repository.site);
    expect(await obstacleFor(item)).toBe('Your token cannot write here.');
  });

  it('remembers a token that may reply but not resolve, until the user has it checked again', async () => {
    const token = (github) => github.token('you', { scopes: null, permissions: ['contents', 'comments'] });
    const { item } = await asked('github', { token });
    expect(await press(item, 'Let me check.', { resolves: true })).toMatch(/^Replied, but not resolved. Your token/);
    expect([await obstacleFor(item), await obstacleFor(item, 'resolve')]).toEqual([
      undefined,
      expect.stringMatching(/cannot resolve/),
    ]);
    await checkAgain(item.pull.repository.site, item.pull.url);
    expect(await obstacleFor(item, 'resolve')).toBeUndefined();
  });

  it("tries the user's other tokens, but never another user's", async () => {
    const { item, simulator, held } = await asked('github', { access: 'read' });
    await setUp(simulator, { token: simulator.token('you-at-work') });
    expect(await press(item, ANSWER)).toMatch(/token cannot write/);
    await setUp(simulator, { token: simulator.token('you') });
    expect([await press(item, ANSWER), await held()]).toEqual(['Replied', [ANSWER]]);
  });

  it('does not take the same words in another thread for a lost reply', async () => {
    const { item, pull, simulator } = await asked('github');
    simulator.intercept = ({ isWrite }) => {
      if (isWrite) pull.openThread('src/other.ts').reply('you', 'Done.');
      return isWrite ? GATEWAY_TIMEOUT : undefined;
    };
    expect(await press(item, 'Done.')).toMatch(/^Your reply was not sent/);
  });

  it('gives up a press whose sender has been gone for long, and sends nothing', async () => {
    const { item, writes } = await asked('github');
    await queueReply(await requestFor(item, ANSWER));
    pass(11 * MINUTE);
    await resumeReplies();
    expect([await statusOf(item), writes(), await draftTexts()]).toEqual(['failed', [], [ANSWER]]);
  });

  it('keeps a sent item hidden until it has been read again, and then forgets the reply', async () => {
    const { item, simulator, writes } = await asked('github');
    simulator.intercept = ({ isWrite }) => (!isWrite && writes().length ? GATEWAY_TIMEOUT : undefined);
    expect([await press(item, 'Let me check.'), await awaitingNow()]).toEqual(['Replied', []]);
    simulator.intercept = () => undefined;
    pass(10 * MINUTE);
    await rescan();
    expect([(await awaitingNow()).length, await readReplies()]).toEqual([1, []]);
  });

  it('backs up a reply that is on its way as a draft, so that restoring sends nothing', async () => {
    const { item, simulator, writes } = await asked('github');
    await press(item, 'Let me check.');
    await queueReply(await requestFor(item, `  ${ANSWER}\n`));
    const backup = await exportBackup();
    await deleteAllData();
    expect((await importFile(new Blob([backup]))).refusal).toBeUndefined();
    await setUp(simulator);
    await rescan();
    await resumeReplies();
    expect([writes().length, await statusOf(item), await draftTexts()]).toEqual([1, 'draft', [`  ${ANSWER}\n`]]);
  });

  it('shows what became of the latest press, when several have followed one thread', async () => {
    const { item, thread } = await asked('github');
    await press(item, ANSWER);
    thread.reply('kim', 'Could you document that?');
    const [second] = await rescan().then(awaitingNow);
    thread.reply('kim', 'Actually, could you remove the limit altogether?');
    expect(await press(second, 'Done.')).toMatch(/^Your reply was not sent/);
    expect(await statusOf((await awaitingNow())[0])).toBe('failed');
  });

  it('recognises the repeat of a press after its repository was renamed', async () => {
    const { item, simulator, held } = await asked('github');
    const request = await requestFor(item, ANSWER);
    await sendReply(request);
    simulator.repository('sample/app', { name: 'sample/shop', formerNames: ['sample/app'] });
    await rescan();
    await queueReply(request);
    expect([await readReplies(), await draftTexts(), await held()]).toMatchObject([[{ state: 'sent' }], [], [ANSWER]]);
  });

  it('keeps a failure in sight when its item is hidden, and lets a mere draft be hidden', async () => {
    const { item, network } = await asked('github');
    await changeTriage([[muteKeyOf(item.pull), { key: muteKeyOf(item.pull), kind: 'muted', at: Date.now() }]]);
    await saveDraft({ ...item.comment, text: ANSWER, at: Date.now() });
    expect(orphansIn(await readSnapshot())).toEqual([]);
    network.offline = true;
    await press(item, ANSWER);
    expect(orphansIn(await readSnapshot())).toMatchObject([{ draft: { text: ANSWER }, reply: { state: 'failed' } }]);
  });

  it('keeps a draft in sight when the answer that it replies to has left the list', async () => {
    const { stage } = await asked('github');
    const thread = stage.open('sample/app', { author: 'kim' }).openThread('src/limit.ts');
    thread.reply('you', QUESTION, Date.now() - 2 * MINUTE);
    thread.reply('kim', ANSWER, Date.now() - MINUTE);
    await rescan();
    const [{ comment }] = (await radar()).waiting;
    await saveDraft({ ...comment, text: 'Thanks.', at: Date.now() });
    expect(orphansIn(await readSnapshot())).toEqual([]);
    const mark = seenMarkOf(comment, Date.now());
    await changeTriage([[mark.key, mark]]);
    expect(orphansIn(await readSnapshot())).toMatchObject([{ draft: { text: 'Thanks.' } }]);
  });

  it('gives no all clear for a stand-up while a reply is on its way', async () => {
    const { item } = await asked('github');
    const request = await requestFor(item, ANSWER);
    await queueReply(request);
    expect(standUpOf(await readSnapshot(), Date.now())).not.toContain('Nothing awaits');
    await sendReply(request);
    expect(standUpOf(await readSnapshot(), Date.now())).toContain('Nothing awaits');
  });

  it("does not fall back on another user's name while the account that was asked is paused", async () => {
    const { item, simulator } = await asked('github');
    await setUp(simulator, { token: simulator.token('you-at-work') });
    await updateAccount(
      (await readAccounts()).find(({ user }) => user.handle === 'you'),
      { paused: true },
    );
    const [conversation, accounts] = [await readConversation(item.pull), await readAccounts()];
    const place = placeOf(conversation, item.comment.commentId);
    const causes = possibleAuthors(conversation, place, accounts).map(({ id, handle }) => [
      handle,
      obstacleTo('reply', conversation, place, id, accounts)?.cause,
    ]);
    expect(causes).toEqual([
      ['you', 'The account that would reply is paused.'],
      ['you-at-work', undefined],
    ]);
  });

  it.each([
    ['Could you explain the limit, @you-at-work?', 'you-at-work'],
    ['Please explain the limit, @You-At-Work.', 'you-at-work'],
    ['Why is the limit so low in the you-at-work fork?', 'you'],
  ])('answers %j as %s', async (question, handle) => {
    const { pull, simulator, item } = await asked('github');
    await setUp(simulator, { token: simulator.token('you-at-work') });
    pull.openThread('src/other.ts').reply('kim', question);
    await rescan();
    const conversation = await readConversation(item.pull);
    const place = placeOf(conversation, conversation.threads[1].comments[0].id);
    expect(possibleAuthors(conversation, place, await readAccounts())[0].handle).toBe(handle);
  });

  it('turns an awaiting request into a promise with "will fix"', async () => {
    const { item } = await asked('github', { question: 'Could you add a test for the empty case?' });
    await press(item, 'Good catch, I will add a test tomorrow.');
    expect([await awaitingNow(), (await readSnapshot()).pulls[0].verdict.promises.length]).toEqual([[], 1]);
  });

  it('keeps a draft through a rename, and shows it once somebody else has resolved its thread', async () => {
    const { item, simulator, thread } = await asked('github');
    const { commentId, url } = item.comment;
    await saveDraft({ key: item.key, commentId, url, text: ANSWER, at: Date.now() });
    simulator.repository('sample/app', { name: 'sample/shop', formerNames: ['sample/app'] });
    await rescan();
    const [renamed] = await awaitingNow();
    expect([renamed.key, await statusOf(renamed)]).toEqual([expect.stringContaining('sample/shop'), 'draft']);
    thread.setResolved(true);
    await rescan();
    expect(orphansIn(await readSnapshot())).toMatchObject([{ draft: { text: ANSWER } }]);
  });
});

it.each(['github', 'gitlab'])('names a lock that stops the user on %s, and does not blame the token', async (forge) => {
  const { item, pull, simulator } = await asked(forge);
  if (forge === 'gitlab') simulator.project('sample/app', { isForeign: true });
  else simulator.repository('sample/app', { readers: ['you'] });
  pull.setLocked(true);
  expect(await press(item, ANSWER)).toBe('Your reply was not sent. This conversation is locked.');
  expect([(await readAccounts())[0].writeRefusals, await draftTexts()]).toEqual([undefined, [ANSWER]]);
});

it('answers an internal note on GitLab in its own discussion, and quotes it nowhere in public', async () => {
  const { simulator } = await asked('gitlab', { topLevel: true });
  const { discussions } = simulator.mergeRequests[0];
  discussions[0].internal = true;
  await rescan();
  expect(await press((await awaitingNow())[0], ANSWER)).toBe('Replied');
  expect(discussions).toMatchObject([{ internal: true, notes: [{ body: QUESTION }, { body: ANSWER }] }]);
});
