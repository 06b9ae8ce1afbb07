import { expect, it } from 'vitest';
import { withJobLock } from '@/lib/core/locks';
import { hold, startEncoder } from '@/tests/support/encoder';
import { MINUTE } from '@/tests/support/forges';
import { backlog, cycleAfter, HOUR, pressNudge, startBacklog } from './support';

const QUESTION = '@robin could you add a test?';

/** Kim is asked again afterwards, so that the turn is Kim's whatever the encoder makes of the comment. */
function askAndHandBack(pull, body, at = Date.now() - HOUR) {
  pull.comment('kim', body, at);
  pull.requestReview('kim', { at: at + 1000 });
}

it('neither nudges nor tells the lead until the encoder has read, and loads it no more afterwards', async () => {
  const encoder = await startEncoder();
  const { open, turnOn, channels, recipients } = await startBacklog();
  askAndHandBack(open(200), QUESTION);
  const { reached, release } = hold(encoder);
  const firstRun = turnOn({ channel: 'slack-dm', lead: { channel: 'slack-webhook', to: '' } });
  await reached;
  expect((await backlog()).rows).toMatchObject([{ pull: { provisional: true, turn: { of: 'reviewers' } } }]);
  expect(channels.delivered).toEqual([]);

  release();
  expect((await firstRun).rows[0].pull.provisional).toBeUndefined();
  expect(recipients()).toEqual(['webhook', 'UKIM']);
  await cycleAfter(7 * HOUR);
  expect(recipients()).toEqual(['UKIM']);
  expect(encoder.loads).toBe(1);
});

it('reads a comment that arrives just before a nudge by hand', async () => {
  const encoder = await startEncoder();
  const { open, turnOn, channels } = await startBacklog();
  const pull = open(30);
  const { rows } = await turnOn();
  expect(encoder.loads).toBe(0);
  encoder.reply = (input) => {
    expect(channels.delivered).toEqual([]);
    return encoder.answer(input);
  };
  expect(await pressNudge(rows[0], 'slack-dm', () => askAndHandBack(pull, QUESTION))).toEqual({ state: 'sent' });
  expect(encoder.read).toEqual(['@Sam could you add a test?']);
});

it('nudges on the n-gram model’s turn if the encoder fails', async () => {
  const encoder = await startEncoder();
  encoder.reply = () => ({ failed: 'memory' });
  const { open, turnOn, recipients } = await startBacklog();
  askAndHandBack(open(30), QUESTION);
  open(30, ['alex']).comment('kim', QUESTION);
  await turnOn({ channel: 'slack-dm' });
  expect([encoder.loads, recipients()]).toEqual([1, ['UKIM']]);
});

it('gives way to whatever waits for the backlog, and goes on at the next scan', async () => {
  const encoder = await startEncoder();
  const { open, turnOn, recipients } = await startBacklog();
  askAndHandBack(open(40), QUESTION);
  askAndHandBack(open(30), '@robin why is this cached?');
  const { reached, release } = hold(encoder);
  const firstRun = turnOn({ channel: 'slack-dm' });
  await reached;
  const waiting = withJobLock('backlog', async () => {});
  release();
  await Promise.all([firstRun, waiting]);
  expect([encoder.read.length, recipients()]).toEqual([1, []]);
  await cycleAfter(3 * MINUTE);
  expect([encoder.read.length, recipients()]).toEqual([2, ['UKIM']]);
});

it.each([
  [true, 'author', []],
  [false, 'reviewers', ['UKIM']],
])('goes by the encoder, if it says %s to a request', async (asks, turn, nudged) => {
  const encoder = await startEncoder();
  encoder.asks = () => asks;
  const { open, turnOn, recipients } = await startBacklog();
  // The n-gram model knows no Georgian, so the encoder alone decides.
  open(30).comment('alex', '@robin შეგიძლია ტესტი დაამატო?');
  const { rows } = await turnOn({ channel: 'slack-dm' });
  expect([rows[0].pull.turn.of, recipients()]).toEqual([turn, nudged]);
});
