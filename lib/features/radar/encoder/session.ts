// Starts the encoder when it is first needed, hands it one input at a time, and stops it when nobody needs it.
import { withOffscreenDocument } from '@/lib/core/offscreen';
import { shareResource } from '@/lib/core/utils/shared-resource';
import { MINUTE } from '@/lib/core/utils/time';
import { embeddingFrom, keyOf } from '@/lib/features/radar/engine/classifier/combined';
import type { Embedding } from '@/lib/features/radar/engine/classifier/heads';
import type { TextInput } from '@/lib/features/radar/engine/classifier/types';
import { recordFinish, recordStart } from './status';
import type { EncoderReply, FailureCause } from './types';
import { loadEncoderHeads } from './weights';
import { askEncoderWorker, stopEncoderWorker } from './worker';

/** Loading and the longest input each take a few seconds, so an encoder that is silent for this long has hung. */
const MAX_REPLY_WAIT_MS = MINUTE;

export class EncoderError extends Error {
  constructor(override readonly cause: FailureCause) {
    super(`The encoder failed: ${cause}.`);
  }
}

type Ask = (input: TextInput) => Promise<EncoderReply>;
type Embed = (input: TextInput) => Promise<Embedding>;

/** Chrome's service worker cannot start a Worker, so the offscreen document does. Firefox's background page can. */
function withWorker(work: (ask: Ask) => Promise<void>): Promise<void> {
  if (!import.meta.env.CHROME) return work(askEncoderWorker).finally(stopEncoderWorker);
  return withOffscreenDocument((run) =>
    // The debt check may keep the document open.
    work((input) => run('embed', input) as Promise<EncoderReply>).finally(() => inTime(run('stop-encoder'))),
  );
}

function inTime<Reply>(reply: Promise<Reply>): Promise<Reply> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new EncoderError('stopped')), MAX_REPLY_WAIT_MS);
    reply.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** After one failure, every later input fails in the same way without reaching the Worker. */
function embedderOver(ask: Ask): Embed {
  // The same short replies turn up on many pull requests.
  const known = new Map<string, Promise<Embedding>>();
  let last: Promise<unknown> = Promise.resolve();

  async function embed(input: TextInput): Promise<Embedding> {
    const heads = await loadEncoderHeads().catch(() => Promise.reject(new EncoderError('files')));
    const reply = await inTime(ask(input));
    if ('failed' in reply) throw new EncoderError(reply.failed);
    // Damaged weights can give NaN without an error, and the engine would then find no request anywhere.
    if (!reply.sentences.flat().every(Number.isFinite)) throw new EncoderError('files');
    return embeddingFrom(heads, { ...reply, sentences: reply.sentences.map((vector) => Float32Array.from(vector)) });
  }

  return (input) => {
    let embedding = known.get(keyOf(input));
    if (!embedding) {
      embedding = last.then(() => embed(input));
      last = embedding;
      known.set(keyOf(input), embedding);
    }
    return embedding;
  };
}

export const withEncoderSession = shareResource<Embed>((lend) =>
  // The lock makes a new session wait until the last one has stopped its Worker.
  navigator.locks.request('encoder-session', async () => {
    if (!(await recordStart())) throw new EncoderError('stopped');
    await withWorker((ask) => lend(embedderOver(ask)));
    await recordFinish();
  }),
);
