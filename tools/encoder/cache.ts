import { randomUUID } from 'node:crypto';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { EncoderUnavailable } from './unavailable';

/** It lies outside the checkout, so that one download serves every clone and survives `git clean`. */
export function cacheFolder(): string {
  const { XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  const usual = join(homedir(), process.platform === 'darwin' ? 'Library/Caches' : '.cache');
  return resolve(XDG_CACHE_HOME || LOCALAPPDATA || usual, 'pr-feedback-radar');
}

/** The file appears whole or not at all, so that builds may be interrupted, or run at the same time. */
export async function writeToCache(path: string, contents: Uint8Array | string): Promise<void> {
  const temporary = `${path}.${randomUUID()}.tmp`;
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(temporary, contents);
    await rename(temporary, path);
  } catch (error) {
    // Whatever stopped the writing may stop the tidying too, and the first cause is the one to report.
    await rm(temporary, { force: true }).catch(() => {});
    const cause = error instanceof Error && 'code' in error ? error.code : error;
    throw new EncoderUnavailable(
      `${path} cannot be written (${cause}). Set XDG_CACHE_HOME to a folder that you can write to, with 600 MB free.`,
    );
  }
}
