// wxt.config.ts loads this folder before the `@/` alias exists, so its imports are relative.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { readBaseFile } from './base-files';
import { BASE_MODEL } from './base-model';
import { cacheFolder, writeToCache } from './cache';
import { convert } from './convert/convert';
import { EncoderUnavailable } from './unavailable';

export interface PreparedEncoder {
  /** Holds `ENCODER_FILES`. */
  folder: string;
  /** Changes whenever one of those files could. */
  id: string;
}

export const ENCODER_FILES = ['embeddings.bin', 'model.onnx', 'runtime.wasm', 'tokenizer.json', 'weights.bin'];

const inRepository = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const ADAPTER = inRepository('models/encoder-adapter.safetensors');
const CONVERTER = inRepository('tools/encoder/convert');
const RUNTIME = inRepository('node_modules/onnxruntime-web');

/** Builds the encoder in the user's cache, unless it is there. Without the base model, it gives the cause and the fix. */
export async function prepareEncoder(): Promise<PreparedEncoder | { unavailable: string }> {
  if (process.env.RADAR_ENCODER === 'off') return { unavailable: 'RADAR_ENCODER is off.' };
  const id = encoderId();
  const folder = join(cacheFolder(), 'encoder', id);
  try {
    if (!ENCODER_FILES.every((name) => existsSync(join(folder, name)))) await buildInto(folder);
    return { folder, id };
  } catch (error) {
    if (error instanceof EncoderUnavailable) return { unavailable: error.message };
    throw error;
  }
}

function encoderId(): string {
  const converter = readdirSync(CONVERTER)
    .filter((name) => name.endsWith('.ts'))
    .sort();
  return [ADAPTER, ...converter.map((name) => join(CONVERTER, name)), join(RUNTIME, 'package.json')]
    .reduce((hash, path) => hash.update(readFileSync(path)), createHash('sha256').update(JSON.stringify(BASE_MODEL)))
    .digest('hex')
    .slice(0, 16);
}

async function buildInto(folder: string): Promise<void> {
  // The small file comes first, so that a hub which cannot serve it is found out early.
  const tokenizer = await readBaseFile(BASE_MODEL, BASE_MODEL.tokenizer);
  const weights = await readBaseFile(BASE_MODEL, BASE_MODEL.weights);
  console.error(`Building the encoder in ${folder}…`);
  const files = {
    ...convert({ weights, tokenizer, adapter: readFileSync(ADAPTER) }),
    'runtime.wasm': readFileSync(join(RUNTIME, 'dist/ort-wasm-simd-threaded.wasm')),
  };
  for (const [name, contents] of Object.entries(files)) await writeToCache(join(folder, name), contents);
}
