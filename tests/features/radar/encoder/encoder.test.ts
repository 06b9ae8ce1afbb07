import { describe, expect, it, vi } from 'vitest';
import browser from 'webextension-polyfill';
import { eraseEverything } from '@/entrypoints/options/backup';
import { DATABASE_NAME, database } from '@/lib/core/database/database';
import { changeSettings } from '@/lib/core/settings/store';
import { raiseAlerts } from '@/lib/features/radar/alerts/run';
import { finaliseAndAnnounce, finaliseAndSendDigest, resumeFinalising } from '@/lib/features/radar/announce';
import { ensureDigestAlarm, sendDueDigest } from '@/lib/features/radar/digest/run';
import { readEncoderStatus, recordStart } from '@/lib/features/radar/encoder/status';
import { allAwaiting } from '@/lib/features/radar/report/report';
import { removeAccount } from '@/lib/integrations/forges/accounts/store';
import versionFive from '@/tests/core/database/fixtures/version-5.json';
import { addChannel } from '@/tests/integrations/channels/support';
import { hold, startEncoder } from '@/tests/support/encoder';
import { DAY, HOUR, MINUTE, NOW, pass, radar, scanned, setUp, start } from '@/tests/support/forges';
import { skipPauses } from '@/tests/support/pauses';
import { dumpDatabase, restoreDatabase } from '@/tests/support/stored';
import { ChannelsSimulator } from '@/tools/simulators/channels';
import { GitHubSimulator } from '@/tools/simulators/github';

const QUESTION = 'Could you add a test, please?';
/** The n-gram model lists no such thanks, and in another language the encoder alone decides. */
const THANKS = 'Спасибо, отлично.';

const recordsIn = async (store) => (await database()).getAll(store);
const listed = async () => allAwaiting(await radar()).flatMap(({ items }) => items.map(({ words }) => words));
const alerts = () => browser.notifications.create.mock.calls.map(([, { message }]) => message.split('\n').at(-1));

async function stage(settings) {
  const encoder = await startEncoder();
  const [github, channels] = [new GitHubSimulator(), new ChannelsSimulator()];
  await start(github, channels);
  const pull = github.pull('sample/app', { author: 'you' });
  const { account } = await setUp(github, settings);
  await cycle();
  pass(MINUTE);
  return { encoder, github, channels, pull, account };
}

/** A scan and the jobs after it. Gives the alerts that they raise. */
async function cycle(wait = 3 * MINUTE) {
  pass(wait);
  browser.notifications.create.mockClear();
  await scanned();
  await finaliseAndAnnounce();
  return alerts();
}

it('lists at once, and records, alerts and sends nothing until the encoder has read', async () => {
  const digest = { channel: 'slack-webhook', times: ['12:05'], weekdays: [4] };
  const { encoder, channels, pull } = await stage({ digest });
  await addChannel('slack-webhook');
  await ensureDigestAlarm();
  pull.thread('kim', QUESTION);
  pass(3 * MINUTE);
  expect(await scanned()).toMatchObject({ health: { state: 'reading' }, badge: { text: '1…' } });
  await Promise.all([raiseAlerts(), sendDueDigest()]);
  expect([encoder.loads, alerts(), channels.delivered]).toEqual([0, [], []]);
  expect(await Promise.all(['followed', 'alerts', 'ledger'].map(recordsIn))).toEqual([[], [], []]);

  await finaliseAndAnnounce();
  expect(await radar()).toMatchObject({ health: { state: 'complete' }, badge: { text: '1' } });
  expect([alerts(), channels.delivered.length, encoder.running]).toEqual([[QUESTION], 1, 0]);
});

it('leaves no trace of a request that the encoder withdraws, and "send now" waits for it', async () => {
  const { encoder, channels, pull } = await stage();
  await addChannel('slack-webhook');
  encoder.asks = () => false;
  pull.thread('kim', QUESTION);
  await scanned();
  expect(await listed()).toEqual([QUESTION]);
  await finaliseAndSendDigest();
  await raiseAlerts();
  expect([await listed(), channels.delivered, await recordsIn('alerts')]).toEqual([[], [], []]);
  expect((await recordsIn('followed')).flatMap(({ requests }) => Object.keys(requests))).toEqual([]);
});

it('gives no all clear while the encoder may still find something', async () => {
  const { encoder, pull } = await stage();
  encoder.asks = () => true;
  pull.thread('kim', THANKS);
  expect(await scanned()).toMatchObject({ awaiting: [], health: { state: 'reading' }, badge: { text: '…' } });
  expect(await cycle()).toEqual([THANKS]);
});

it('raises no alert for what the first scan found, however late the encoder confirms it', async () => {
  await startEncoder();
  const github = new GitHubSimulator();
  await start(github);
  github.pull('sample/app', { author: 'you' }).comment('kim', QUESTION, { createdAt: NOW - HOUR });
  await setUp(github);
  await scanned();
  await raiseAlerts();
  expect([await cycle(), await listed()]).toEqual([[], [QUESTION]]);
});

it('keeps a confirmed request until the encoder has read the reply', async () => {
  const { pull } = await stage();
  const thread = pull.thread('kim', QUESTION);
  await cycle();
  pull.reply(thread, 'you', 'Готово, добавил тест.');
  pass(MINUTE);
  await scanned();
  expect(await listed()).toEqual([QUESTION]);
  await finaliseAndAnnounce();
  expect(await listed()).toEqual([]);
});

it('loads nothing for an idle scan, and runs a few times for a new comment on a pull request of 20', async () => {
  const { encoder, pull } = await stage();
  for (let number = 1; number <= 20; number++) pull.comment('kim', `Could you add a test for case ${number}?`);
  await cycle();
  expect([encoder.loads, encoder.read.splice(0).length]).toEqual([1, 20]);
  await cycle();
  expect(encoder.loads).toBe(1);
  pull.comment('alex', 'Why is the cache needed?');
  await cycle();
  expect(encoder.read).toEqual(['Why is the cache needed?']);

  vi.stubGlobal('ENCODER_ID', 'another');
  await cycle();
  expect([encoder.read.length, (await recordsIn('embeddings'))[0].embeddings.size]).toEqual([22, 21]);
});

it("reads what blocks first, then the user's own, then the rest", async () => {
  const { encoder, github, pull } = await stage();
  pull.thread('kim', 'Could you rename the cart?');
  github.pull('sample/app', { author: 'kim' }).comment('kim', '@you could you check the totals?');
  github
    .pull('sample/app', { author: 'kim' })
    .comment('kim', '@you can you confirm the name? I am blocked until you answer.');
  await cycle();
  expect(encoder.read.flatMap((sentence) => /name\?|cart|totals/.exec(sentence) ?? [])).toEqual([
    'name?',
    'cart',
    'totals',
  ]);
});

it('carries on from its saved embeddings after the worker was stopped', async () => {
  const { encoder, pull } = await stage();
  for (let number = 1; number <= 10; number++) pull.comment('kim', `Could you add a test for case ${number}?`);
  await scanned();
  // The encoder's ninth run fails, and forgetting that leaves what a stopped worker would.
  encoder.reply = (input) => (encoder.read.length > 8 ? { failed: 'stopped' } : encoder.answer(input));
  const verdicts = await recordsIn('verdicts');
  const db = await database();
  await resumeFinalising();
  await Promise.all([db.delete('bookmarks', 'encoder'), db.put('verdicts', verdicts[0])]);
  Object.assign(encoder, { read: [], reply: encoder.answer });
  await resumeFinalising();
  expect([encoder.read.length, (await radar()).health.state]).toEqual([2, 'complete']);
});

describe('embeddings leave', () => {
  it.each([
    ['pull request', ({ pull }) => pull.merge()],
    ['repository', () => changeSettings(() => ({ repositories: [] }))],
    ['account', ({ account }) => removeAccount(account.id)],
  ])('with their %s', async (_what, remove) => {
    const staged = await stage();
    staged.pull.thread('kim', QUESTION);
    await cycle();
    expect(await recordsIn('embeddings')).toHaveLength(1);
    await remove(staged);
    await cycle();
    expect(await recordsIn('embeddings')).toEqual([]);
  });

  it('on erasing, which neither waits for the encoder nor is undone by it', async () => {
    const { encoder, pull } = await stage();
    pull.thread('kim', QUESTION);
    const held = hold(encoder);
    const running = cycle();
    await held.reached;
    await eraseEverything();
    held.release();
    await running;
    expect(Object.values((await dumpDatabase(DATABASE_NAME)).stores).flatMap(({ records }) => records)).toEqual([]);
  });
});

describe('when the encoder fails', () => {
  it.each([
    ['memory', (encoder) => Object.assign(encoder, { reply: () => ({ failed: 'memory' }) })],
    ['files', (encoder) => Object.assign(encoder, { asks: () => Number.NaN })],
    ['stopped', (encoder) => hold(encoder) && skipPauses(MINUTE)],
  ])('(%s) the n-gram model serves alone', async (cause, breakIt) => {
    const { encoder, pull } = await stage();
    breakIt(encoder);
    pull.thread('kim', QUESTION);
    expect([await cycle(), (await radar()).health.state, encoder.running]).toEqual([[QUESTION], 'complete', 0]);
    expect(await readEncoderStatus()).toMatchObject({ state: 'failed', cause });
  });

  it('it is not started again after it has taken the worker down three times', async () => {
    const { encoder, pull } = await stage();
    for (let crash = 0; crash < 3; crash++) await recordStart();
    pull.thread('kim', QUESTION);
    expect([await cycle(), encoder.loads]).toEqual([[QUESTION], 0]);
  });

  it('it is tried ever more rarely, and on recovering raises no alert for an old comment', async () => {
    const { encoder, pull } = await stage();
    Object.assign(encoder, { reply: () => ({ failed: 'files' }), asks: () => true });
    pull.thread('kim', THANKS);
    const loads = [];
    for (const minutes of [1, 14, 1, 29, 1]) loads.push((await cycle(minutes * MINUTE)) && encoder.loads);
    expect([loads, await listed()]).toEqual([[1, 1, 2, 2, 3], []]);

    encoder.reply = encoder.answer;
    expect([await cycle(HOUR), await listed()]).toEqual([[], [THANKS]]);
    expect(await readEncoderStatus()).toEqual({ state: 'working' });
  });
});

describe('a change of engine or classifier', () => {
  /** The encoder's stand-in is ready, but the build has no encoder yet. */
  async function beforeEncoder(settings) {
    const staged = await stage(settings);
    vi.stubGlobal('ENCODER_ID', null);
    staged.encoder.asks = () => true;
    return staged;
  }

  it('alerts for a new request, and not for old comments that only now count', async () => {
    const { github, pull } = await beforeEncoder();
    for (const each of [pull, github.pull('sample/app', { author: 'you' })]) each.thread('kim', THANKS);
    await cycle();
    pass(MINUTE);
    pull.thread('alex', QUESTION);
    vi.stubGlobal('ENCODER_ID', 'test');
    expect([await cycle(), await cycle(), await listed()]).toEqual([[QUESTION], [], [THANKS, QUESTION, THANKS]]);
  });

  it('still alerts for a request that quiet hours had put off', async () => {
    const { pull } = await beforeEncoder({ quietHours: { from: '12:00', to: '13:00' } });
    pull.thread('kim', QUESTION);
    expect(await cycle()).toEqual([]);
    vi.stubGlobal('ENCODER_ID', 'test');
    expect(await cycle(HOUR)).toEqual([QUESTION]);
  });

  it('from the released version keeps the ledger and triage, and alerts only for what is new', async () => {
    const encoder = await startEncoder();
    const github = new GitHubSimulator();
    await start(github);
    const createdAt = NOW - 6 * DAY;
    github.pull('sample/app', { author: 'kim', createdAt }).comment('kim', 'Sammy, is the limit right?');
    const pull = github.pull('sample/app', { author: 'you', createdAt });
    pull.comment('kim', 'Why is this needed?');
    github.token('you');
    for (const asker of ['kim', 'alex']) pull.thread(asker, THANKS, { createdAt });
    const released = structuredClone(versionFive);
    const { key, contentHash } = released.stores.verdicts.records[0].value.verdict.requests[0];
    const at = '2026-09-10T12:00:00Z';
    released.stores.ledger.records = [{ key, value: { key, contentHash, sourceUpdatedAt: at, reportedAt: at } }];
    await restoreDatabase(released);
    await changeSettings(() => ({ alerts: true, quietHours: null }));
    encoder.asks = () => true;
    pass(HOUR);
    pull.thread('alex', QUESTION);

    expect([await cycle(), await cycle()]).toEqual([[QUESTION], []]);
    expect(await listed()).toEqual(expect.arrayContaining([THANKS, THANKS, QUESTION]));
    const { ledger, triage } = released.stores;
    expect((await dumpDatabase(DATABASE_NAME)).stores).toMatchObject({ ledger, triage });
    expect((await radar()).hidden).toHaveLength(1);
  });
});
