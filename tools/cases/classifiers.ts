// The engine's classifiers, for scripts and tests.
import { readFileSync } from 'node:fs';
import { ngramClassifierOf } from '@/lib/features/radar/engine/classifier/ngram';
import type { Classifier } from '@/lib/features/radar/engine/classifier/types';

export function readModel(name: string): Uint8Array {
  return readFileSync(new URL(`../../models/${name}.safetensors`, import.meta.url));
}

export const NGRAM: Classifier = ngramClassifierOf(readModel('ngram'));
