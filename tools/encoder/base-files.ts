import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { BaseModel, PinnedFile } from './base-model';
import { cacheFolder, writeToCache } from './cache';
import { download } from './download';
import { EncoderUnavailable } from './unavailable';

const DEFAULT_ENDPOINT = 'https://huggingface.co';

/** One of the base model's files, verified: from the folder that the user names, or else from the cache or the hub. */
export async function readBaseFile(model: BaseModel, file: PinnedFile): Promise<Uint8Array> {
  const folder = process.env.RADAR_BASE_MODEL;
  if (folder) return readFromFolder(model, file, folder);

  const path = join(cachedFolderOf(model), file.name);
  const cached = await readFile(path).catch(() => undefined);
  if (cached && matches(cached, file)) return cached;
  const downloaded = await readFromHub(model, file);
  await writeToCache(path, downloaded);
  return downloaded;
}

/** A folder that holds the base model's files, verified. They are downloaded if need be. */
export async function prepareBaseFolder(model: BaseModel): Promise<string> {
  for (const file of [model.tokenizer, model.weights]) await readBaseFile(model, file);
  return resolve(process.env.RADAR_BASE_MODEL || cachedFolderOf(model));
}

function cachedFolderOf({ revision }: BaseModel): string {
  return join(cacheFolder(), 'base-model', revision);
}

async function readFromFolder(model: BaseModel, file: PinnedFile, folder: string): Promise<Uint8Array> {
  const path = resolve(folder, file.name);
  const fix = `Put ${filesOf(model)} in the folder that RADAR_BASE_MODEL names, or unset it to have them downloaded.`;
  const bytes = await readFile(path).catch(({ code }: NodeJS.ErrnoException) => {
    throw new EncoderUnavailable(`${path} ${code === 'ENOENT' ? 'is missing' : `cannot be read (${code})`}. ${fix}`);
  });
  if (!matches(bytes, file)) throw new EncoderUnavailable(`${path} has the wrong checksum. ${fix}`);
  return bytes;
}

async function readFromHub(model: BaseModel, file: PinnedFile): Promise<Uint8Array> {
  const endpoint = (process.env.HF_ENDPOINT || DEFAULT_ENDPOINT).replace(/\/+$/, '');
  if (!/^https?:\/\//.test(endpoint) || !URL.canParse(endpoint))
    throw new EncoderUnavailable(`HF_ENDPOINT is not a web address. Give one like ${DEFAULT_ENDPOINT}, or unset it.`);
  const url = new URL(`${endpoint}/${model.repository}/resolve/${model.revision}/${file.name}`);
  try {
    const bytes = await download(url, file.bytes);
    if (!matches(bytes, file)) throw new Error('what it sent has the wrong checksum');
    return bytes;
  } catch (error) {
    throw new EncoderUnavailable(
      `${file.name} could not be downloaded from ${url.host} (${error instanceof Error ? error.message : error}). ` +
        `Try again, set HF_ENDPOINT to a mirror, or set RADAR_BASE_MODEL to a folder that holds ${filesOf(model)}.`,
    );
  }
}

function matches(bytes: Uint8Array, { sha256 }: PinnedFile): boolean {
  return createHash('sha256').update(bytes).digest('hex') === sha256;
}

function filesOf({ repository, revision, weights, tokenizer }: BaseModel): string {
  return `${weights.name} and ${tokenizer.name} from ${DEFAULT_ENDPOINT}/${repository}/tree/${revision}`;
}
