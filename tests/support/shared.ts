import { existsSync } from 'node:fs';
import { resolve } from 'node:path';

const FOLDER = resolve(process.env.RADAR_TEST_DATA ?? '../shared');

/** Third-party data is not part of the project. Tests that need it are skipped where it is absent. */
export const hasSharedData = existsSync(resolve(FOLDER, 'conversations'));

export const NEEDS_SHARED_DATA = `needs the third-party test data, and ${hasSharedData ? 'has it' : 'is skipped without it'}`;

export function shared(path) {
  return resolve(FOLDER, path);
}
