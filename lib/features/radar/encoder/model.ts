// Runs the files that tools/encoder builds. It uses no extension API, so that it works in a page, a Worker and Node.
import { env, InferenceSession, Tensor } from 'onnxruntime-web/wasm';
import type { TextInput } from '@/lib/features/radar/engine/classifier/types';
import { createTokenizer, SPECIAL_IDS } from './tokenizer';

export interface Embedding {
  /** For each sentence, the mean of its tokens' states in the last layer. */
  sentences: Float32Array[];
  /** The share of the sentences' tokens that are not in the vocabulary, from 0 to 1. */
  unknownShare: number;
}

export interface Encoder {
  embed(input: TextInput): Promise<Embedding>;
  /** WebAssembly's memory never shrinks, so only the end of the page or Worker gives all of it back. */
  release(): Promise<void>;
}

type ReadFile = (name: string) => Promise<Uint8Array>;

const HIDDEN_SIZE = 384;
const MAX_TEXT_TOKENS = 400;

export async function loadEncoder(readFile: ReadFile): Promise<Encoder> {
  const session = await createSession(readFile);
  const tokenize = createTokenizer(new TextDecoder().decode(await readFile('tokenizer.json')));
  // The word embeddings stay outside the graph, so that they are never copied into WebAssembly's memory.
  const embeddings = await readFile('embeddings.bin');

  async function lastStates(ids: number[]): Promise<Float32Array> {
    const rows = new Float32Array(ids.length * HIDDEN_SIZE);
    for (const [index, id] of ids.entries()) rows.set(rowOf(embeddings, id), index * HIDDEN_SIZE);
    const { states } = await session.run({
      ids: new Tensor(Int32Array.from(ids), [ids.length]),
      embeddings: new Tensor(rows, [1, ids.length, HIDDEN_SIZE]),
    });
    if (!(states?.data instanceof Float32Array)) throw new Error('The encoder gave no result. Build it again.');
    return states.data;
  }

  return {
    async embed({ position, sentences }) {
      const prefix = [SPECIAL_IDS.start, ...tokenize(`${position}:`)];
      const tokens = truncate(sentences.map(tokenize).map((ids) => (ids.length ? ids : [SPECIAL_IDS.unknown])));
      const text = tokens.flat();
      const states = await lastStates([...prefix, ...text, SPECIAL_IDS.end]);
      let end = prefix.length;
      return {
        sentences: tokens.map(({ length }) => {
          end += length;
          return meanOfRows(states, end - length, end);
        }),
        unknownShare: text.filter((id) => id === SPECIAL_IDS.unknown).length / (text.length || 1),
      };
    },
    release: () => session.release(),
  };
}

async function createSession(readFile: ReadFile): Promise<InferenceSession> {
  env.logLevel = 'error';
  // Threads need shared memory, which an extension has only if it is cross-origin isolated.
  env.wasm.numThreads = 1;
  env.wasm.wasmBinary = await readFile('runtime.wasm');
  return InferenceSession.create(await readFile('model.onnx'), {
    externalData: [{ path: 'weights.bin', data: await readFile('weights.bin') }],
    // The graph already uses the fused operators, so the optimiser would only cost memory.
    graphOptimizationLevel: 'disabled',
  });
}

/** Gives each sentence of a long comment an equal part of the limit, so that a request at its end is still read. */
function truncate(sentences: number[][]): number[][] {
  if (sentences.reduce((sum, { length }) => sum + length, 0) <= MAX_TEXT_TOKENS) return sentences;
  if (sentences.length > MAX_TEXT_TOKENS)
    throw new RangeError(`The encoder takes at most ${MAX_TEXT_TOKENS} sentences, and was given ${sentences.length}.`);
  return sentences.map((ids) => ids.slice(0, Math.floor(MAX_TEXT_TOKENS / sentences.length)));
}

function rowOf({ buffer, byteOffset }: Uint8Array, row: number): Int8Array {
  return new Int8Array(buffer, byteOffset + row * HIDDEN_SIZE, HIDDEN_SIZE);
}

function meanOfRows(matrix: Float32Array, start: number, end: number): Float32Array {
  return Float32Array.from({ length: HIDDEN_SIZE }, (_, column) => {
    let sum = 0;
    for (let row = start; row < end; row++) sum += matrix[row * HIDDEN_SIZE + column] ?? 0;
    return sum / (end - start);
  });
}
