import { withEncoder } from '@/tools/cases/classifiers';

// The global set-up turns the encoder off where it cannot be built.
export const hasEncoder = process.env.RADAR_ENCODER !== 'off';
export const NEEDS_ENCODER = 'needs the base model';

const loaded = { judging: null };

/** Runs some of the engine with the encoder, which is loaded once for all tests. */
export async function byEncoder(work) {
  loaded.judging ??= withEncoder();
  return (await loaded.judging)(work);
}
