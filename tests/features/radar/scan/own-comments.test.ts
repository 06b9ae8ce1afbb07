// Promises and sent requests in scans.
import { describe, expect, it } from 'vitest';
import browser from 'webextension-polyfill';
import { database } from '@/lib/core/database/database';
import { finaliseAndAnnounce } from '@/lib/features/radar/announce';
import { startEncoder } from '@/tests/support/encoder';
import { DAY, HOUR, MINUTE, NOW, pass, radar, scanned, setUp, start } from '@/tests/support/forges';
import { GitHubSimulator } from '@/tools/simulators/github';
import { STAGES } from '@/tools/simulators/stages';

const PROMISE = "I'll add a test before merging.";
const QUESTION = 'Why does this retry forever?';
const wordsIn = (items) => items.map(({ comment }) => comment.words);

describe.each(Object.keys(STAGES))('on %s', (forge) => {
  /** One pull request with only a promise, and one with only a sent request. */
  async function staged(age) {
    const stage = STAGES[forge]();
    await start(stage.simulator);
    const createdAt = NOW - age;
    const promised = stage.open('sample/app', { author: 'you', createdAt }).openThread('a.ts');
    promised.reply('you', PROMISE, createdAt + MINUTE);
    const asked = stage.open('sample/app', { author: 'kim', createdAt }).openThread('a.ts');
    asked.reply('you', QUESTION, createdAt + MINUTE);
    await setUp(stage.simulator, { typed: 'sample/app' });
    return { promised, asked };
  }

  it('lists them off the badge, and sees an answer and a resolution at the next scan', async () => {
    const { promised, asked } = await staged(HOUR);
    const first = await scanned();
    expect([wordsIn(first.promised), wordsIn(first.waiting)]).toEqual([[PROMISE], [QUESTION]]);
    expect(first).toMatchObject({ awaiting: [], badge: { text: '' } });

    pass(3 * MINUTE);
    promised.setResolved(true);
    asked.reply('kim', 'The queue drops it after an hour.', Date.now());
    browser.notifications.create.mockClear();
    expect(await scanned()).toMatchObject({
      promised: [],
      waiting: [{ comment: { answer: { words: 'The queue drops it after an hour.' } } }],
      badge: { text: '' },
    });
    await finaliseAndAnnounce();
    expect(browser.notifications.create).not.toHaveBeenCalled();
  });

  it('follows their pull requests past the window, and reads quiet ones no more often than others', async () => {
    await staged(6 * DAY);
    await scanned();
    expect(await (await database()).count('followed')).toBe(2);
    pass(30 * DAY);
    const readAt = Date.now();
    await scanned();
    pass(6 * MINUTE);
    expect(await scanned()).toMatchObject({
      promised: [{ pull: { readAt } }],
      waiting: [{ pull: { readAt } }],
    });
  });
});

it('changes neither list until the encoder has read', async () => {
  await startEncoder();
  const github = new GitHubSimulator();
  await start(github);
  const pull = github.pull('sample/app', { author: 'kim' });
  pull.thread('you', QUESTION);
  await setUp(github);
  expect(await scanned()).toMatchObject({ waiting: [], health: { state: 'reading' } });
  await finaliseAndAnnounce();
  expect(wordsIn((await radar()).waiting)).toEqual([QUESTION]);

  pass(MINUTE);
  pull.thread('you', 'Is the lock still needed?');
  expect(wordsIn((await scanned()).waiting)).toEqual([QUESTION]);
  await finaliseAndAnnounce();
  expect(wordsIn((await radar()).waiting)).toEqual([QUESTION, 'Is the lock still needed?']);
});

it('settles a first read without loading the encoder, if no comment needs it', async () => {
  const encoder = await startEncoder();
  const github = new GitHubSimulator();
  await start(github);
  github.pull('sample/app', { author: 'kim' }).comment('you', 'Thanks, this looks good.');
  await setUp(github);
  expect(await scanned()).toMatchObject({ health: { state: 'reading' } });
  await finaliseAndAnnounce();
  expect([(await radar()).health.state, encoder.loads]).toEqual(['complete', 0]);
});
