import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from '@playwright/test';
import { BUILD_FOLDER } from '@/tools/driver/launch';

/** For the start of a test. In CI the build itself fails without the encoder, so nothing is skipped there. */
export function skipWithoutEncoder() {
  test.skip(!existsSync(join(BUILD_FOLDER, 'encoder')), 'The build has no encoder.');
}
