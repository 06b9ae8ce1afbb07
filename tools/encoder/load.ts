import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type Encoder, loadEncoder } from '@/lib/features/radar/encoder/model';
import { prepareEncoder } from './prepare';

/** The encoder that the extension ships, for scripts and tests. It throws where `prepareEncoder` gives none. */
export async function loadEncoderInNode(): Promise<Encoder> {
  const prepared = await prepareEncoder();
  if ('unavailable' in prepared) throw new Error(`The encoder is not available. ${prepared.unavailable}`);
  return loadEncoder((name) => readFile(join(prepared.folder, name)));
}
