import { readdirSync, readFileSync } from 'node:fs';
import { describe, it } from 'vitest';
import { standingReviews } from '@/lib/features/radar/engine/reviews';
import { hasSharedData, NEEDS_SHARED_DATA, shared } from './shared';

export const standing = (pull) => standingReviews(pull).map(({ author, outcome }) => `${author.handle} ${outcome}`);

/** One test for each file that was recorded from a forge. A file without a check fails. */
export function describeRecorded(forge, checks, read = (body) => body) {
  describe.skipIf(!hasSharedData)(`recorded responses (${NEEDS_SHARED_DATA})`, () => {
    const folder = shared(`facts/recorded/${forge}`);
    it.each(hasSharedData ? readdirSync(folder) : Object.keys(checks))('reads %s', async (file) => {
      await checks[file](await read(JSON.parse(readFileSync(`${folder}/${file}`, 'utf8'))));
    });
  });
}
