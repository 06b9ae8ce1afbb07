import { dirname } from 'node:path';
import { build } from 'wxt';
import { NGRAM_BUILD_FOLDER } from '@/tools/driver/launch';

/** Builds for Chrome without the encoder, and leaves the full build alone, since a browser may have it loaded. */
export async function buildWithoutEncoder(): Promise<void> {
  const choice = process.env.RADAR_ENCODER ?? '';
  process.env.RADAR_ENCODER = 'off';
  try {
    await build({ outDir: dirname(NGRAM_BUILD_FOLDER) });
  } finally {
    process.env.RADAR_ENCODER = choice;
  }
}
