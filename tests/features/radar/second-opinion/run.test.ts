import { describe, expect, it, vi } from 'vitest';
import browser from 'webextension-polyfill';
import { eraseEverything, exportBackup, importFile, readRestoreSteps, switchOn } from '@/entrypoints/options/backup';
import { database } from '@/lib/core/database/database';
import { changeSettings, readSettings } from '@/lib/core/settings/store';
import { runBacklog } from '@/lib/features/backlog/run';
import { raiseAlerts } from '@/lib/features/radar/alerts/run';
import {
  askIfChanged,
  finaliseAndAnnounce,
  MAX_SECOND_OPINION_WAIT_MS,
  retrySecondOpinions,
} from '@/lib/features/radar/announce';
import { formatDiagnostics } from '@/lib/features/radar/diagnostics/format';
import { ensureDigestAlarm } from '@/lib/features/radar/digest/run';
import { MAX_CALL_MS } from '@/lib/features/radar/second-opinion/ask';
import { withConsent } from '@/lib/features/radar/second-opinion/consent';
import { readSecondOpinionState } from '@/lib/features/radar/second-opinion/job-state';
import { SECOND_OPINION } from '@/lib/features/radar/second-opinion/strings';
import { originOf } from '@/lib/integrations/llm/address';
import { addChannel } from '@/tests/integrations/channels/support';
import { hold, saveSampleModel } from '@/tests/integrations/llm/support';
import { BARELY_LISTED, NOT_SURE, SURELY_LISTED } from '@/tests/support/doubtful';
import { hold as holdEncoder, startEncoder } from '@/tests/support/encoder';
import { DAY, MINUTE, pass, radar, scanned, setUp, start } from '@/tests/support/forges';
import { createLockManager } from '@/tests/support/locks';
import { ChannelsSimulator } from '@/tools/simulators/channels';
import { GitHubSimulator } from '@/tools/simulators/github';
import { ModelsSimulator } from '@/tools/simulators/models';

async function tick(name, isOn = true) {
  const { repositories, model } = await readSettings();
  const repository = repositories.find((each) => each.name === name);
  await changeSettings(withConsent(repository, isOn ? { server: originOf(model), since: Date.now() } : null));
}

/** A scan, and the jobs that follow it in the worker. */
async function cycle(wait = 3 * MINUTE) {
  pass(wait);
  await scanned();
  await finaliseAndAnnounce();
}

/** The second opinion is on in sample/app, and off in sample/other. */
async function arrange(awaits, { provider = 'anthropic', ...llm } = {}) {
  const [github, models] = [new GitHubSimulator(), new ModelsSimulator()];
  const channels = new ChannelsSimulator();
  await start(github, models, channels);
  models.answer = () => ({ awaits });
  github.repository('sample/app');
  github.repository('sample/other');
  await setUp(github);
  await saveSampleModel(provider, llm);
  await tick('sample/app');
  await cycle();
  pass(MINUTE);
  function say(body, repository = 'sample/app') {
    const pull = github.pull(repository, { author: 'you' });
    return { pull, comment: pull.comment('kim', body) };
  }
  return { github, models, channels, say };
}

/** The words in each list, with a star where the LLM decided. */
async function lists() {
  const { awaiting, notSure } = await radar();
  const wordsIn = (entries) =>
    entries.flatMap(({ items }) => items.map(({ words, bySecondOpinion }) => (bySecondOpinion ? `*${words}` : words)));
  return { listed: wordsIn(awaiting), notSure: wordsIn(notSure) };
}
const state = async () => readSecondOpinionState(await readSettings());
const failures = async () => (await radar()).snapshot.pulls.flatMap((pull) => pull.secondOpinion?.failures ?? []);
const alerts = () => browser.notifications.create.mock.calls.map(([, { message }]) => message.split('\n')[1]);
const setCap = (cap) =>
  changeSettings(({ secondOpinionCap }) => ({ secondOpinionCap: { ...secondOpinionCap, ...cap } }));

/** Returns a function that makes the timers of this length fire now. */
function controlTimers(milliseconds) {
  const [{ setTimeout }, due] = [globalThis, []];
  vi.stubGlobal('setTimeout', (then, ms, ...given) => {
    if (ms === milliseconds) due.push(then);
    return setTimeout(then, ms, ...given);
  });
  return () => Promise.all(due.splice(0).map((then) => then()));
}

describe('deciding', () => {
  it.each(['anthropic', 'openai-compatible'])(
    'asks %s only about the doubtful comments of a ticked repository',
    async (provider) => {
      const { models, say } = await arrange('yes', { provider });
      say(SURELY_LISTED);
      say(NOT_SURE);
      say(BARELY_LISTED, 'sample/other');
      await cycle();
      expect(models.requests.map(({ user }) => JSON.parse(user).comment.text)).toEqual([NOT_SURE]);
      expect(await lists()).toEqual({ listed: [SURELY_LISTED, `*${NOT_SURE}`, BARELY_LISTED], notSure: [] });
    },
  );

  it('leaves a request that the LLM turns down under "Not sure"', async () => {
    const { say } = await arrange('no');
    say(BARELY_LISTED);
    await cycle();
    expect(await lists()).toEqual({ listed: [], notSure: [`*${BARELY_LISTED}`] });
  });

  it('gives the local verdict back when it is turned off, and the stored answer when it is turned on again', async () => {
    const { models, say } = await arrange('no');
    say(BARELY_LISTED);
    await cycle();
    await tick('sample/app', false);
    await askIfChanged();
    expect((await lists()).listed).toEqual([BARELY_LISTED]);
    await tick('sample/app');
    await askIfChanged();
    expect([(await lists()).listed, models.requests.length]).toEqual([[], 1]);
  });

  it('asks nothing about a doubt that the encoder has yet to settle', async () => {
    const encoder = await startEncoder();
    encoder.asks = () => false;
    const { models, say } = await arrange('yes');
    const held = holdEncoder(encoder);
    say(NOT_SURE);
    const running = cycle();
    await held.reached;
    await askIfChanged();
    expect([(await lists()).notSure, models.requests]).toEqual([[NOT_SURE], []]);
    held.release();
    await running;
  });

  it('leaves nothing provisional, although the backlog has read a new comment since the scan', async () => {
    await startEncoder();
    const { github } = await arrange('yes');
    const pull = github.pull('sample/other', { author: 'kim' });
    await cycle();
    pull.comment('kim', '@you could you check the totals?');
    pass(MINUTE);
    await changeSettings(({ backlog }) => ({ backlog: { ...backlog, on: true } }));
    await runBacklog({ everything: true });
    await tick('sample/other');
    await askIfChanged();
    expect(await radar()).toMatchObject({ health: { state: 'complete' }, badge: { text: '1' } });
  });

  it('stops at the next comment when it is turned off', async () => {
    const { models, say } = await arrange('no');
    say(BARELY_LISTED);
    say(NOT_SURE);
    models.before = () => tick('sample/app', false);
    await cycle();
    expect(models.requests).toHaveLength(1);
    expect(await lists()).toEqual({ listed: [BARELY_LISTED], notSure: [NOT_SURE] });
  });

  it('sends nothing to another server until the repository is ticked again', async () => {
    const { models, say } = await arrange('yes');
    await saveSampleModel('openai-compatible');
    say(NOT_SURE);
    await cycle();
    expect(models.requests).toEqual([]);
    await tick('sample/app');
    await cycle();
    expect(models.requests).toMatchObject([{ provider: 'openai-compatible' }]);
  });
});

describe('the cache', () => {
  it('asks again only when the text or the LLM has changed', async () => {
    const { models, say } = await arrange('yes');
    const { pull, comment } = say(NOT_SURE);
    await cycle();
    await scanned({ everything: true });
    await cycle();
    expect(models.requests).toHaveLength(1);
    pull.edit(comment, BARELY_LISTED);
    await cycle();
    expect(models.requests).toHaveLength(2);
    await saveSampleModel('anthropic', { model: 'claude-haiku-4-5' });
    await askIfChanged();
    expect(models.requests).toHaveLength(3);
  });

  it.each(['after', 'before'])('keeps nothing of a pull request that closes %s the answer', async (when) => {
    const { models, say } = await arrange('yes');
    const { pull } = say(NOT_SURE);
    async function close() {
      pull.merge();
      pass(MINUTE);
      await scanned();
    }
    if (when === 'before') models.before = close;
    await cycle();
    if (when === 'after') await close();
    expect(models.requests).toHaveLength(1);
    const db = await database();
    expect([await db.count('secondOpinions'), await db.count('verdicts')]).toEqual([0, 0]);
  });

  it('writes nothing back when everything is erased during a request', async () => {
    const { models, say } = await arrange('yes');
    say(NOT_SURE);
    models.before = eraseEverything;
    await cycle();
    const db = await database();
    expect(models.requests).toHaveLength(1);
    for (const store of db.objectStoreNames) expect([store, await db.count(store)]).toEqual([store, 0]);
  });
});

describe('failures', () => {
  it.each([{ awaits: 'No.' }, { awaits: false }, { awaits: 'no', others: 'no' }, ['no'], 'no'])(
    'keeps the local verdict after the answer %j, and asks again only when told to',
    async (answer) => {
      const { models, say } = await arrange('no');
      models.answer = () => answer;
      say(BARELY_LISTED);
      await cycle();
      await cycle(DAY);
      expect([(await lists()).listed, alerts()]).toEqual([[BARELY_LISTED], [BARELY_LISTED]]);
      expect([models.requests.length, await failures()]).toEqual([1, [{ cause: 'invalid' }]]);
      models.answer = () => ({ awaits: 'no' });
      await retrySecondOpinions();
      expect([(await lists()).listed, await failures()]).toEqual([[], []]);
    },
  );

  it('goes on to the other comments after a refusal', async () => {
    const { models, say } = await arrange('yes');
    say(NOT_SURE);
    say(NOT_SURE);
    models.play('refusal', 1);
    await cycle();
    expect(await lists()).toEqual({ listed: [`*${NOT_SURE}`], notSure: [NOT_SURE] });
  });

  it('pauses for longer each time that the server refuses, counts nothing, and then catches up', async () => {
    const { models, say } = await arrange('yes');
    say(BARELY_LISTED);
    say(NOT_SURE);
    models.play('bad-key');
    await cycle();
    expect(await state()).toMatchObject({
      usage: { requests: 0, dollars: 0 },
      pause: { reason: { cause: 'key-rejected' } },
    });
    expect(alerts()).toEqual([BARELY_LISTED]);
    const sent = [];
    for (const minutes of [9, 2, 19, 2]) {
      await cycle(minutes * MINUTE);
      sent.push(models.requests.length);
    }
    expect(sent).toEqual([1, 2, 2, 3]);
    models.play();
    await retrySecondOpinions();
    expect((await lists()).listed).toEqual([`*${BARELY_LISTED}`, `*${NOT_SURE}`]);
    expect((await state()).pause).toBeUndefined();
  });

  it('gives up on an LLM that does not answer, and counts the request at its maximum', async () => {
    const { models, say } = await arrange('no');
    const [held, timeOut] = [hold(models), controlTimers(MAX_CALL_MS)];
    say(BARELY_LISTED);
    const running = cycle();
    await held.arrived;
    await timeOut();
    await running;
    held.release();
    expect([(await lists()).listed, await failures()]).toEqual([[BARELY_LISTED], [{ cause: 'timed-out' }]]);
    expect((await state()).usage).toMatchObject({ requests: 1, outputTokens: 1024, atMost: true });
  });
});

describe('the daily cap', () => {
  it('limits the requests, also of a free LLM, until it is raised or the day ends', async () => {
    const { models, say } = await arrange('yes', { provider: 'openai-compatible', prices: { input: 0, output: 0 } });
    await setCap({ requests: 1, dollars: 0 });
    for (const _pull of [1, 2, 3]) say(NOT_SURE);
    await cycle();
    await retrySecondOpinions();
    expect([models.requests.length, (await state()).pause.reason]).toEqual([1, 'daily-cap']);
    await setCap({ requests: 2 });
    await askIfChanged();
    expect(models.requests).toHaveLength(2);
    await cycle(DAY);
    expect([models.requests.length, (await state()).usage.requests]).toEqual([3, 1]);
  });

  it('makes no request that could exceed the cost, and records what one did cost', async () => {
    const { models, say } = await arrange('yes');
    await setCap({ dollars: 0.01 });
    say(NOT_SURE);
    await cycle();
    expect(models.requests).toEqual([]);
    await setCap({ dollars: 0.05 });
    await cycle();
    const [{ system, user }] = models.requests;
    const inputTokens = Math.ceil((system + user).length / 4);
    const dollars = (inputTokens * 2 + 4 * 10) / 1e6;
    expect((await state()).usage).toEqual({
      day: expect.any(String),
      requests: 1,
      inputTokens,
      outputTokens: 4,
      dollars,
    });
  });

  it('holds when the worker is killed during a request, which is not sent again', async () => {
    const { models, say } = await arrange('yes');
    await setCap({ dollars: 0.02 });
    say(NOT_SURE);
    say(NOT_SURE);
    const send = fetch;
    await new Promise((killed) => {
      vi.stubGlobal('fetch', async (url, init) => {
        const response = await send(url, init);
        return models.requests.length ? new Promise(() => killed()) : response;
      });
      void cycle();
    });
    vi.stubGlobal('fetch', send);
    vi.stubGlobal('navigator', { onLine: true, locks: createLockManager() });
    await cycle();
    expect([models.requests.length, await failures()]).toEqual([1, [{ cause: 'cancelled' }]]);
    expect(await state()).toMatchObject({ usage: { requests: 1, atMost: true }, pause: { reason: 'daily-cap' } });
  });
});

describe('alerts', () => {
  it.each([
    ['no', []],
    ['yes', [BARELY_LISTED]],
  ])('wait for the answer %s, but only for a doubtful request', async (awaits, later) => {
    const { models, say } = await arrange(awaits);
    const held = hold(models);
    say(SURELY_LISTED);
    say(BARELY_LISTED);
    const running = cycle();
    await held.arrived;
    await raiseAlerts();
    expect(alerts()).toEqual([SURELY_LISTED]);
    held.release();
    await running;
    expect(alerts()).toEqual([SURELY_LISTED, ...later]);
  });

  it('do not wait long for a slow LLM, and are withdrawn if it then says no', async () => {
    const { models, say } = await arrange('no');
    const [held, stopWaiting] = [hold(models), controlTimers(MAX_SECOND_OPINION_WAIT_MS)];
    say(BARELY_LISTED);
    const running = cycle();
    await held.arrived;
    await stopWaiting();
    expect(alerts()).toEqual([BARELY_LISTED]);
    browser.notifications.clear.mockClear();
    held.release();
    await running;
    expect(browser.notifications.clear).toHaveBeenCalledWith(browser.notifications.create.mock.calls[0][0]);
  });

  it('announce what the LLM lists, unless it was written before the repository was ticked', async () => {
    const { say } = await arrange('yes');
    say(NOT_SURE, 'sample/other');
    await cycle();
    await tick('sample/other');
    await cycle();
    expect([(await lists()).listed, alerts()]).toEqual([[`*${NOT_SURE}`], []]);
    say(NOT_SURE, 'sample/other');
    await cycle();
    expect(alerts()).toEqual([NOT_SURE]);
  });
});

it('keeps out of a digest what the LLM turns down just after the scan', async () => {
  const { channels, say } = await arrange('no');
  await addChannel('slack-webhook');
  await changeSettings(() => ({ digest: { channel: 'slack-webhook', times: ['12:05'], weekdays: [4] } }));
  await ensureDigestAlarm();
  say(SURELY_LISTED);
  say(BARELY_LISTED);
  await cycle();
  expect(channels.delivered).toMatchObject([{ text: expect.stringContaining('1 pull request with new feedback') }]);
});

it('is in the diagnostics, without the name of a repository, a server or an LLM', async () => {
  async function section() {
    const { snapshot } = await radar();
    const text = formatDiagnostics({
      at: Date.now(),
      versions: {},
      snapshot,
      secondOpinion: await state(),
      checks: {},
    });
    return /## Second opinion\n([^#]*)/.exec(text)?.[1].trim().split('\n');
  }
  const { models, say } = await arrange('yes');
  say(NOT_SURE);
  models.play('bad-key');
  await cycle();
  expect(await section()).toEqual([
    'On in 1 repository: anthropic, hosted',
    'Requests today: 0 of 100',
    'Comments: 1 pending, 0 failed',
    `Paused until ${new Date(Date.now() + 10 * MINUTE).toISOString()}: key-rejected`,
  ]);
  await saveSampleModel('openai-compatible');
  expect(await section()).toEqual(['Off']);
});

describe('a restored backup', () => {
  it('cannot pass a hosted LLM off as a local one', () => {
    const llm = { provider: 'anthropic', model: 'claude-haiku-4-5', baseUrl: 'http://localhost:11434' };
    expect(SECOND_OPINION.whereAbout(llm)).toContain('outside this computer');
  });

  it('sends nothing until it is switched on, and says where it will send', async () => {
    const { github, models, say } = await arrange('yes');
    await setCap({ requests: 25 });
    const backup = await exportBackup();
    await eraseEverything();
    await importFile(new Blob([backup]));
    await setUp(github);
    await saveSampleModel('anthropic');
    say(NOT_SURE);
    await cycle();
    expect(models.requests).toEqual([]);
    expect((await readRestoreSteps((await radar()).snapshot)).sending).toEqual([
      {
        kind: 'secondOpinion',
        name: 'Second opinion',
        detail: 'Sends doubtful comments from 1 repository to api.anthropic.com',
      },
    ]);
    await switchOn('secondOpinion');
    await askIfChanged();
    expect([models.requests.length, (await readSettings()).secondOpinionCap.requests]).toEqual([1, 25]);
  });

  it('can neither add a repository nor raise the cap by its settings', async () => {
    await arrange('yes');
    const [before, backup] = [await readSettings(), JSON.parse(await exportBackup())];
    backup.settings.secondOpinion = before.repositories.map((repository) => ({
      ...before.secondOpinion[0],
      repository,
    }));
    backup.settings.secondOpinionCap = { requests: 1e6, dollars: 1e6 };
    expect((await importFile(new Blob([JSON.stringify(backup)]))).refusal).toBeUndefined();
    expect(await readSettings()).toMatchObject({
      secondOpinion: before.secondOpinion,
      secondOpinionCap: before.secondOpinionCap,
    });
  });
});
