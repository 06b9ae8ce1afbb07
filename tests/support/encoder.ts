// Stands in for the browser's Worker and the heads' file, so that a test decides what the encoder makes of a comment.
import { vi } from 'vitest';
import { loadEncoderHeads } from '@/lib/features/radar/encoder/weights';
import { readModel } from '@/tools/cases/classifiers';

/** Heads by which a comment asks if the first number of a sentence's vector is 1, and only a rule closes a request. */
function simpleHeads() {
  const file = Buffer.from(readModel('encoder-heads'));
  const dataAt = 8 + file.readUInt32LE(0);
  const header = JSON.parse(file.toString('utf8', 8, dataAt));
  const set = (name, value, count = 1) => {
    for (let at = 0; at < count; at++) file.writeFloatLE(value, dataAt + header[name].data_offsets[0] + 4 * at);
  };
  file.fill(0, dataAt);
  for (const layer of ['sentence', 'comment', 'request.first', 'request.second', 'request.output'])
    set(`${layer}.weight`, 4);
  set('sentence_tags.weight', 10);
  for (const layer of ['sentence_tags', 'comment_tags', 'commitment_tags', 'request.output', 'response.output'])
    set(`${layer}.bias`, -20, header[`${layer}.bias`].shape[0]);
  return file;
}

/** Call it before the simulators are started. `asks` and `reply` may be replaced, and `reply` may take its time. */
export async function startEncoder() {
  vi.stubGlobal('ENCODER_ID', 'test');
  vi.stubGlobal('fetch', async () => new Response(simpleHeads()));
  await loadEncoderHeads();
  const answer = ({ sentences }) => ({
    sentences: sentences.map((sentence) => [Number(encoder.asks(sentence)), ...Array(383).fill(0)]),
    unknownShare: 0,
  });
  const encoder = { loads: 0, running: 0, read: [], asks: (sentence) => sentence.endsWith('?'), answer, reply: answer };
  vi.stubGlobal(
    'Worker',
    class {
      constructor() {
        encoder.loads++;
        encoder.running++;
      }
      async postMessage(input) {
        encoder.read.push(...input.sentences);
        this.onmessage({ data: await encoder.reply(input) });
      }
      terminate() {
        encoder.running--;
      }
    },
  );
  return encoder;
}

/** Keeps the encoder at its next input until `release` is called. */
export function hold(encoder) {
  const held = {};
  const released = new Promise((resolve) => Object.assign(held, { release: resolve }));
  held.reached = new Promise((resolve) => {
    encoder.reply = (input) => {
      resolve();
      return released.then(() => encoder.answer(input));
    };
  });
  return held;
}
