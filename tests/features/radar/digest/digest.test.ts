import { describe, expect, it, onTestFinished, vi } from 'vitest';
import browser from 'webextension-polyfill';
import { database } from '@/lib/core/database/database';
import { readJobState, saveJobState } from '@/lib/core/database/job-state';
import { peekOutbox } from '@/lib/core/outbox/outbox';
import { changeSettings } from '@/lib/core/settings/store';
import { radarActions } from '@/lib/features/radar/actions';
import { composeDigest, readUnreported } from '@/lib/features/radar/digest/compose';
import { settleDigest } from '@/lib/features/radar/digest/outbox';
import { ensureDigestAlarm, sendDigestNow, sendDueDigest } from '@/lib/features/radar/digest/run';
import { nextScheduledTime } from '@/lib/features/radar/digest/schedule';
import { readSnapshot } from '@/lib/features/radar/store/snapshot';
import { changeTriage } from '@/lib/features/radar/triage/store';
import { fitsMailto } from '@/lib/integrations/channels/mailto';
import { MARKDOWN, renderMessage } from '@/lib/integrations/channels/markup';
import { updateAccount } from '@/lib/integrations/forges/accounts/store';
import { addChannel } from '@/tests/integrations/channels/support';
import { DAY, HOUR, MINUTE, NOW, pass, scanned, setUp, signInAsOwn, signInTo, start } from '@/tests/support/forges';
import { ChannelsSimulator } from '@/tools/simulators/channels';
import { GitHubSimulator } from '@/tools/simulators/github';

const WEEKDAYS = [1, 2, 3, 4, 5];
const alerts = () => browser.notifications.create.mock.calls.map(([, { title }]) => title);
const ledger = async () => (await database()).getAll('ledger');

/** One question, on a Thursday at noon, with a digest due in a minute. */
async function scheduled(channel = 'slack-webhook') {
  vi.clearAllMocks();
  const [github, channels] = [new GitHubSimulator(), new ChannelsSimulator()];
  const network = await start(github, channels);
  const ask = (title, words = 'Why is this needed?') => {
    const pull = github.pull('sample/app', { author: 'you', title });
    pull.thread('kim', words);
    return pull;
  };
  const pull = ask('First');
  await setUp(github, { digest: { channel, times: ['12:01'], weekdays: WEEKDAYS, quotesComments: true } });
  await addChannel(channel);
  await ensureDigestAlarm();
  const scanAfter = async (wait = MINUTE) => {
    pass(wait);
    await scanned();
    await sendDueDigest();
  };
  return { github, channels, network, pull, ask, scanAfter };
}

it('sends the New report at its time, once, and then nothing while nothing is new', async () => {
  const { channels, ask, scanAfter } = await scheduled();
  ask('Second\n2. forged', 'Can you confirm the name? I am blocked until you answer.');
  expect(browser.alarms.create).toHaveBeenLastCalledWith('digest', { when: NOW + MINUTE });
  await scanAfter(0);
  expect(channels.requests).toEqual([]);

  await scanAfter();
  expect(channels.delivered[0].text).toMatchInlineSnapshot(`
    "*PR Feedback Radar, 10 September 2026 (UTC)*

    *2 pull requests with new feedback awaiting your response*

    *High priority - you are blocking someone (1)*

    1. *Second 2. forged*
       sample/app
       *Why respond:* kim asks for your answer on your pull request; their comment says that they are held up. Waiting since 10 September.
       • kim: Can you confirm the name? I am blocked until you answer. — sample.ts
       <https://github.com/sample/app/pull/2|Open PR 2>

    *Response needed (1)*

    2. *First*
       sample/app
       *Why respond:* kim asks for your answer on your pull request. Waiting since 10 September.
       • kim: Why is this needed? — sample.ts
       <https://github.com/sample/app/pull/1|Open PR 1>"
  `);
  expect((await peekOutbox())[0]).toMatchObject({ state: 'confirmed', about: { pulls: 2, highPriority: 1, left: 0 } });
  expect(await ledger()).toMatchObject(
    Array(2).fill({ sourceUpdatedAt: '2026-09-10T12:00:00Z', reportedAt: '2026-09-10T12:01:00Z' }),
  );
  expect(browser.alarms.create).toHaveBeenLastCalledWith('digest', { when: NOW + MINUTE + DAY });

  await scanAfter(DAY + 60 * MINUTE);
  ask('Third');
  await scanAfter();
  expect([channels.requests.length, alerts()]).toEqual([1, []]);
});

describe("each request's words", () => {
  const linesAbout = ({ delivered }, title) =>
    delivered[0].text
      .split('\n\n')
      .find((block) => block.includes(title))
      .split('\n')
      .slice(2, -1)
      .map((line) => line.trim());

  it('stand under one reason for the pull request, and no line comes twice', async () => {
    const { channels, ask, scanAfter } = await scheduled();
    const pull = ask('Second', 'Why is the limit so low?');
    pull.thread('kim', 'Why is the limit so low?');
    pull.thread('kim', 'Where does the default come from?');
    pull.thread('alex', 'Why is the limit so low?');
    await scanAfter();
    expect(linesAbout(channels, 'Second')).toMatchInlineSnapshot(`
      [
        "*Why respond (4 requests):* kim and alex ask for your answers on your pull request. Waiting since 10 September.",
        "• kim: Why is the limit so low? — 2 times; sample.ts",
        "• kim: Where does the default come from? — sample.ts",
        "• alex: Why is the limit so low? — sample.ts",
      ]
    `);
  });

  it('notify nobody, style nothing and hold no secret', async () => {
    const { channels, ask, scanAfter } = await scheduled();
    const token = `ghp_${'aB3dE6gH9'.repeat(4)}`;
    ask('Second', `Why does @here get \`<!channel>\`, \`*a* _b_ ~c~\`, snake_case and ${token}?`);
    await scanAfter(0);
    const snapshot = await readSnapshot();
    const { message } = composeDigest(await readUnreported(snapshot, NOW), snapshot, NOW);
    expect(renderMessage(message, MARKDOWN)).toContain('@\u200Bhere get \\<!channel\\>, \\*a\\* \\_b\\_');
    await scanAfter();
    expect(linesAbout(channels, 'Second')[1]).toContain(
      'Why does @\u200Bhere get &lt;!channel&gt;, ∗a∗ ˍbˍ ∼c∼, snake_case and [masked]',
    );
  });

  it('are left out by a schedule that does not ask for them, but for those that prove a block', async () => {
    const { channels, ask, scanAfter } = await scheduled();
    await changeSettings(({ digest: { quotesComments: _, ...digest } }) => ({ digest }));
    ask('Second', 'Can you confirm the name? I am blocked until you answer.');
    await scanAfter();
    expect(channels.delivered[0].text).toContain('they are held up: “I am blocked until you answer.”');
    expect(channels.delivered[0].text).not.toMatch(/confirm the name|Why is this needed/);
  });

  it('leave who asks for what, and the proof of a block, when several requests go without them', async () => {
    const { channels, ask, scanAfter } = await scheduled();
    await changeSettings(({ digest }) => ({ digest: { ...digest, quotesComments: false } }));
    const pull = ask('Second', 'Can you confirm the name? I am blocked until you answer.');
    pull.thread('alex', 'Why is the limit so low?');
    pull.thread('alex', 'Where does the default come from?');
    await scanAfter();
    expect(linesAbout(channels, 'Second')).toEqual([
      '*Why respond (3 requests):* kim and alex ask for your answers on your pull request. kim is held up: “I am blocked until you answer.” Waiting since 10 September.',
      '• kim asks for your answer',
      '• alex asks for your answer — 2 times',
    ]);
  });

  it('are left out of a mail link that has no room for even one', async () => {
    await (await scheduled()).scanAfter(0);
    const snapshot = await readSnapshot();
    const entries = await readUnreported(snapshot, NOW);
    entries[0].items[0].words = 'なぜ'.repeat(130);
    const { message, reports } = composeDigest(entries, snapshot, NOW, fitsMailto);
    expect([fitsMailto(message), reports.length]).toEqual([true, 1]);
  });
});

it('leaves out what is hidden', async () => {
  const { channels, pull, scanAfter } = await scheduled();
  const key = `github|${pull.url}|`;
  await changeTriage([[key, { key, kind: 'muted', at: NOW }]]);
  await scanAfter();
  await sendDigestNow();
  expect(channels.requests).toEqual([]);
});

it('keeps new what the channel has no room for', async () => {
  const { channels, ask, scanAfter } = await scheduled('teams');
  for (let count = 2; count <= 50; count++) ask(`Change ${count}`);
  await scanAfter();
  const [{ about }] = await peekOutbox();
  expect(about.left).toBeGreaterThan(0);
  expect([about.pulls + about.left, (await ledger()).length]).toEqual([50, about.pulls]);
  expect(JSON.stringify(channels.delivered).match(/Open PR/g)).toHaveLength(about.pulls);
  pass(1);
  await sendDigestNow();
  expect(await readUnreported(await readSnapshot(), Date.now())).toEqual([]);
});

describe('a late digest raises one alert, and is sent after the next scan', () => {
  it('missed for days', async () => {
    const { channels, scanAfter } = await scheduled();
    pass(4 * DAY);
    await ensureDigestAlarm();
    await scanAfter();
    await scanAfter();
    expect([channels.delivered.length, alerts()]).toEqual([1, ['A missed digest has now been sent']]);
  });

  it('with no network, where it must not be left in doubt', async () => {
    const { channels, network, scanAfter } = await scheduled();
    await scanAfter(0);
    network.offline = true;
    await scanAfter();
    await scanAfter(20 * MINUTE);
    expect(await peekOutbox()).toMatchObject([{ state: 'refused', cause: 'offline' }]);
    network.offline = false;
    await scanAfter();
    expect([channels.delivered.length, alerts()]).toEqual([1, ['The digest was not sent']]);
  });

  it('refused, with one more alert for the next day’s', async () => {
    const { channels, scanAfter } = await scheduled();
    channels.before = () => ({ status: 404, body: 'channel_not_found' });
    await scanAfter();
    await scanAfter();
    expect([await ledger(), alerts()]).toEqual([[], ['The digest was not sent']]);
    await scanAfter(DAY);
    channels.before = undefined;
    await scanAfter();
    expect([channels.delivered.length, (await ledger()).length, alerts().length]).toEqual([1, 1, 2]);
  });

  it('unless the schedule was turned off', async () => {
    const { channels, scanAfter } = await scheduled();
    pass(DAY);
    await changeSettings(() => ({ digest: null }));
    await scanAfter();
    expect([channels.requests, await readJobState('digest')]).toEqual([[], undefined]);
  });
});

describe('a request that was due stays due when its pull request leaves the window', () => {
  const older = /Older pull requests \(1\).*First/s;

  it.each([
    ['a 503', { status: 503, body: '' }],
    ['a refusal', { status: 404, body: 'channel_not_found' }],
  ])('after %s', async (_name, reply) => {
    const { channels, scanAfter } = await scheduled();
    channels.before = () => reply;
    await scanAfter();
    await scanAfter(20 * DAY);
    channels.before = undefined;
    await settleDigest((await peekOutbox())[0].id, false);
    await scanAfter();
    await scanAfter(DAY);
    expect(channels.delivered.map(({ text }) => text)).toEqual([expect.stringMatching(older)]);
  });

  it.each([true, false])('over a weekend, with a scan before it: %s', async (isScanned) => {
    const { github, channels, pull, scanAfter } = await scheduled();
    pull.merge();
    await scanAfter();
    pass(HOUR);
    github
      .pull('sample/app', { author: 'you', title: 'First', createdAt: Date.now() - 6.5 * DAY })
      .thread('kim', 'Why?');
    if (isScanned) await scanAfter();
    await scanAfter(DAY);
    expect(channels.delivered.map(({ text }) => text)).toEqual([expect.stringMatching(older)]);
  });

  it('and passes to a follow-up in its thread, but not to a request that was never due', async () => {
    const { github, channels, pull, scanAfter } = await scheduled();
    await scanAfter(0);
    pass(20 * DAY);
    pull.reply(pull.threads[0], 'kim', 'And could you add a test?');
    github.pull('sample/app', { author: 'you', title: 'Second', createdAt: NOW }).thread('kim', 'Why?');
    await scanAfter();
    const [{ text }] = channels.delivered;
    expect(text).toMatch(older);
    expect(text).toContain('Feedback on 1 older pull request also awaits you');
    expect(text).not.toContain('Second');
  });
});

describe('a gap in the scan', () => {
  async function withGap() {
    const scene = await scheduled();
    const lost = scene.github.repository('other/lost');
    await setUp(scene.github);
    lost.private = true;
    return { ...scene, lost };
  }

  it('delays a digest once, and is then named in each', async () => {
    const { channels, ask, scanAfter } = await withGap();
    await scanAfter();
    await sendDueDigest();
    expect(channels.delivered).toEqual([]);
    await scanAfter(3 * MINUTE);
    ask('Second');
    await scanAfter(DAY);
    expect(channels.delivered.map(({ text }) => text)).toEqual([
      expect.stringMatching(/First.*The scan was incomplete.*other\/lost does not exist/s),
      expect.stringMatching(/Second.*The scan was incomplete/s),
    ]);
  });

  it('is not named if the next scan is complete', async () => {
    const { channels, lost, scanAfter } = await withGap();
    await scanAfter();
    lost.private = false;
    await scanAfter(3 * MINUTE);
    expect(channels.delivered.map(({ text }) => text)).toEqual([expect.not.stringContaining('incomplete')]);
  });

  it('that is worse than the one already named is sent too', async () => {
    const { github, channels, scanAfter } = await withGap();
    for (const wait of [MINUTE, MINUTE]) await scanAfter(wait);
    github.tokens.length = 0;
    for (const wait of [DAY, DAY]) await scanAfter(wait);
    expect(channels.delivered.map(({ text }) => text).slice(1)).toEqual([
      expect.stringContaining('does not accept the token'),
    ]);
  });

  it('from two unconfirmed users holds back no digest for good', async () => {
    const { github, channels, scanAfter } = await scheduled();
    const { value: second } = await signInAsOwn(signInTo(github, github.token('alex')));
    await updateAccount(second, { ownUserIds: undefined });
    for (const wait of [MINUTE, MINUTE]) await scanAfter(wait);
    expect(channels.delivered.map(({ text }) => text)).toEqual([expect.stringMatching(/First.*belong to/s)]);
  });

  it('is sent by itself once, since silence would read as an all clear', async () => {
    const { channels, pull, scanAfter } = await withGap();
    pull.merge();
    for (const wait of [MINUTE, MINUTE, DAY, MINUTE]) await scanAfter(wait);
    expect(channels.delivered.map(({ text }) => text)).toEqual([expect.stringContaining('could not read everything')]);
  });
});

it.each([
  [429, '3600'],
  [429, new Date(NOW + MINUTE + HOUR).toUTCString()],
  [503, '3600'],
])('waits after a %i with Retry-After: %s', async (status, retryAfter) => {
  const { channels, scanAfter } = await scheduled();
  channels.before = () => ({ status, headers: { 'retry-after': retryAfter }, body: '' });
  await scanAfter();
  channels.before = undefined;
  await settleDigest((await peekOutbox())[0].id, false);
  await scanAfter(59 * MINUTE);
  await sendDigestNow();
  expect(channels.requests).toHaveLength(1);
  await scanAfter();
  expect(channels.delivered).toHaveLength(1);
});

it('sends nothing while its channel is not set up, and keeps due what is seen meanwhile', async () => {
  const { channels, scanAfter } = await scheduled();
  await changeSettings(() => ({ channels: {} }));
  await scanAfter();
  await sendDigestNow();
  expect([channels.requests, alerts(), await peekOutbox()]).toEqual([[], [], []]);

  await radarActions((change) => change).markSeen((await scanned()).awaiting[0].items);
  await addChannel('slack-webhook');
  await ensureDigestAlarm();
  await scanAfter(DAY);
  expect(channels.delivered).toHaveLength(1);
});

describe('at most once', () => {
  it.each(['unknown', 'under way', 'unread'])('across a rename while the digest is %s', async (when) => {
    const { github, channels, scanAfter } = await scheduled();
    const rename = () => {
      github.repository('sample/app', { name: 'sample/shop', formerNames: ['sample/app'] });
      if (when === 'unread')
        github.intercept = ({ name }) => (name === 'Conversations' ? { status: 500, body: '' } : undefined);
      return scanned();
    };
    channels.after = async () => {
      if (when === 'under way') await rename();
      return when === 'unknown' ? { status: 503, body: '' } : undefined;
    };
    await scanAfter();
    channels.after = undefined;
    if (when !== 'under way') await rename();
    await settleDigest((await peekOutbox())[0].id, true);
    expect(await readUnreported(await readSnapshot(), Date.now())).toEqual([]);
    github.intercept = () => undefined;
    await scanAfter(DAY);
    expect(channels.delivered).toHaveLength(1);
    expect(await ledger()).toMatchObject([{ key: expect.stringContaining('sample/shop') }]);
  });

  it.each([true, false])('an unknown send holds back the next until settled, arrived: %s', async (arrived) => {
    const { channels, ask, scanAfter } = await scheduled();
    channels[arrived ? 'after' : 'before'] = () => ({ status: 503, body: '' });
    await scanAfter();
    channels.after = channels.before = undefined;
    ask('Second');
    await scanAfter();
    await sendDigestNow();
    expect([channels.requests.length, await ledger(), alerts()]).toEqual([1, [], ['Did the last digest arrive?']]);

    await settleDigest((await peekOutbox())[0].id, arrived);
    expect(await ledger()).toHaveLength(arrived ? 1 : 0);
    await scanAfter(DAY);
    const titles = channels.delivered.flatMap(({ text }) => text.match(/First|Second/g));
    expect(titles).toEqual(['First', 'Second']);
  });

  it('a worker that stopped after the confirmation, before it moved on, sends nothing more', async () => {
    const { channels, ask, scanAfter } = await scheduled();
    const jobState = await readJobState('digest');
    await scanAfter();
    await saveJobState('digest', jobState);
    ask('Second');
    await scanAfter();
    expect(channels.requests).toHaveLength(1);
  });

  it('the schedule and the button at one moment send one digest', async () => {
    const { channels, scanAfter } = await scheduled();
    await scanAfter(0);
    pass(MINUTE);
    await Promise.all([sendDigestNow(), sendDueDigest(), sendDigestNow()]);
    expect(channels.requests).toHaveLength(1);
  });
});

it.each([
  ['2026-09-10T09:00-04:00', WEEKDAYS, '2026-09-10T14:30-04:00'],
  ['2026-09-11T15:00-04:00', WEEKDAYS, '2026-09-14T09:00-04:00'],
  ['2026-09-10T23:00-04:00', [4], '2026-09-17T09:00-04:00'],
  ['2026-10-31T15:00-04:00', [0], '2026-11-01T09:00-05:00'],
])('after %s, on days %j, comes %s by the local clock', (after, weekdays, next) => {
  vi.stubEnv('TZ', 'America/New_York');
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(nextScheduledTime({ times: ['14:30', '09:00'], weekdays }, Date.parse(after))).toBe(Date.parse(next));
});
