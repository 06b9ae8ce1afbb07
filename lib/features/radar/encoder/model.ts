// Runs the files that tools/encoder builds. It uses no extension API, so that it works in a page, a Worker and Node.
import { Tokenizer } from '@huggingface/tokenizers';
import { env, InferenceSession, Tensor } from 'onnxruntime-web/wasm';

export interface TextInput {
  position: string;
  sentences: string[];
}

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

const HIDDEN_SIZE = 384;
const MAX_TEXT_TOKENS = 400;
const START_ID = 0;
const END_ID = 2;
const UNKNOWN_ID = 3;

export async function loadEncoder(readFile: (name: string) => Promise<Uint8Array>): Promise<Encoder> {
  const session = await createSession(await readFile('runtime.wasm'), await readFile('model.onnx'));
  const tokenizer = new Tokenizer(JSON.parse(new TextDecoder().decode(await readFile('tokenizer.json'))), {});
  const tokenize = (text: string): number[] => tokenizer.encode(text, { add_special_tokens: false }).ids;
  // The word embeddings stay outside the graph, because loading a graph makes three more copies of what is in it.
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
      const prefix = [START_ID, ...tokenize(`${position}:`)];
      const tokens = truncate(sentences.map(tokenize).map((ids) => (ids.length ? ids : [UNKNOWN_ID])));
      const text = tokens.flat();
      const states = await lastStates([...prefix, ...text, END_ID]);
      let end = prefix.length;
      return {
        sentences: tokens.map(({ length }) => {
          end += length;
          return meanOfRows(states, end - length, end);
        }),
        unknownShare: text.filter((id) => id === UNKNOWN_ID).length / (text.length || 1),
      };
    },
    release: () => session.release(),
  };
}

async function createSession(wasm: Uint8Array, model: Uint8Array): Promise<InferenceSession> {
  env.logLevel = 'error';
  // Threads need shared memory, which an extension has only if it is cross-origin isolated.
  env.wasm.numThreads = 1;
  env.wasm.wasmBinary = wasm;
  const session = await InferenceSession.create(model, { graphOptimizationLevel: 'disabled' });
  env.wasm.wasmBinary = undefined;
  return session;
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
