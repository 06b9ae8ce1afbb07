// What the classifiers add to a build of the extension.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Plugin } from 'vite';
import type { CopiedPublicFile } from 'wxt';
import { ENCODER_FILES, type PreparedEncoder } from './prepare';

const NGRAM_MODEL = 'models/ngram.safetensors';
const ENCODER_HEADS = 'models/encoder-heads.safetensors';
/** All the code between a comment's input and its cached embedding. */
const INFERENCE_CODE = [
  'lib/features/radar/engine/classifier/combined.ts',
  'lib/features/radar/engine/classifier/heads.ts',
  'lib/features/radar/encoder/model.ts',
  'lib/features/radar/encoder/tokenizer.ts',
  'node_modules/@huggingface/tokenizers/package.json',
];

export function modelFiles(encoder: PreparedEncoder | null): CopiedPublicFile[] {
  const trained = [NGRAM_MODEL, ENCODER_HEADS].map((path) => ({ absoluteSrc: resolve(path), relativeDest: path }));
  if (!encoder) return trained;
  const built = ENCODER_FILES.map((name) => ({
    absoluteSrc: join(encoder.folder, name),
    relativeDest: `encoder/${name}`,
  }));
  return [...trained, ...built];
}

/** The value of `ENCODER_ID`. It changes whenever the encoder's result for the same text could. */
export function encoderBuild(encoder: PreparedEncoder | null): string | null {
  if (!encoder) return null;
  return [ENCODER_HEADS, ...INFERENCE_CODE]
    .reduce((hash, path) => hash.update(readFileSync(path)), createHash('sha256').update(encoder.id))
    .digest('hex')
    .slice(0, 16);
}

/** `loadEncoder` hands onnxruntime its WebAssembly. Vite would add a second copy, of 15 MB, for its default address. */
export const onnxruntimeWithoutWasm: Plugin = {
  name: 'onnxruntime-without-wasm',
  enforce: 'pre',
  transform: (code, id) =>
    id.includes('onnxruntime-web')
      ? code.replaceAll('new URL("ort-wasm', 'new URL(/* @vite-ignore */ "ort-wasm')
      : null,
};
