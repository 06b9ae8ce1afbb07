import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { prepareBaseFolder, readBaseFile } from '@/tools/encoder/base-files';
import { EncoderUnavailable } from '@/tools/encoder/unavailable';
import { startHub, temporaryFolder } from './hub';

const CONTENTS = 'twenty bytes of data';
const pinned = (name) => ({ name, bytes: 20, sha256: createHash('sha256').update(CONTENTS).digest('hex') });
const MODEL = {
  repository: 'sample/model',
  revision: 'abc123',
  weights: pinned('model.safetensors'),
  tokenizer: pinned('tokenizer.json'),
};

const serve = (response) => response.end(CONTENTS);
const read = async () => new TextDecoder().decode(await readBaseFile(MODEL, MODEL.weights));

async function refusal() {
  const error = await read().catch((thrown) => thrown);
  expect(error).toBeInstanceOf(EncoderUnavailable);
  return error.message;
}

describe('from the hub', () => {
  it('downloads the pinned revision once, and then works offline', async () => {
    const hub = await startHub(serve);
    expect(await read()).toBe(CONTENTS);
    await hub.stop();
    expect(await read()).toBe(CONTENTS);
    expect(hub.requests).toEqual(['/sample/model/resolve/abc123/model.safetensors']);
    expect(hub.printed()).toEqual([expect.stringContaining('Downloading model.safetensors')]);
  });

  it('follows a redirect to where the file is stored', async () => {
    await startHub((response, path) =>
      path === '/stored' ? serve(response) : response.writeHead(302, { location: '/stored' }).end(),
    );
    expect(await read()).toBe(CONTENTS);
  });

  it('leaves one whole file when several builds download at once', async () => {
    const hub = await startHub(serve);
    expect(await Promise.all([read(), read(), read()])).toEqual([CONTENTS, CONTENTS, CONTENTS]);
    expect(hub.cachedFiles().map((path) => readFileSync(path, 'utf8'))).toEqual([CONTENTS]);
  });

  it('replaces a cached file that was damaged', async () => {
    const hub = await startHub(serve);
    await read();
    const [path] = hub.cachedFiles();
    writeFileSync(path, 'damaged');
    expect(await read()).toBe(CONTENTS);
    expect(readFileSync(path, 'utf8')).toBe(CONTENTS);
  });

  it('gives a folder with both files', async () => {
    await startHub(serve);
    expect(readdirSync(await prepareBaseFolder(MODEL)).sort()).toEqual(['model.safetensors', 'tokenizer.json']);
  });

  it.each([
    ['wrong checksum', (response) => response.end(CONTENTS.toUpperCase())],
    ['sent 6 of 20 bytes', (response) => response.end('twenty')],
    ['more than the 20 bytes', (response) => response.end(CONTENTS.repeat(2))],
    ['status 404', (response) => response.writeHead(404).end()],
    ['connection broke', (response) => response.writeHead(200).write('twenty', () => response.socket.end())],
  ])('names the cause and the fix, and keeps nothing: %s', async (cause, respond) => {
    const hub = await startHub(respond);
    expect(await refusal()).toMatch(new RegExp(`${cause}.*HF_ENDPOINT.*RADAR_BASE_MODEL.*sample/model/tree/abc123`));
    expect(hub.cachedFiles()).toEqual([]);
  });

  it('says that the hub cannot be reached', async () => {
    await (await startHub(serve)).stop();
    expect(await refusal()).toContain('could not be reached: ECONNREFUSED');
  });

  it('gives up on a hub that stalls', async () => {
    await startHub(() => vi.advanceTimersByTime(20_000));
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    expect(await refusal()).toContain('sent nothing for 20 seconds');
  });

  it('refuses an endpoint that is no web address', async () => {
    await startHub(serve);
    vi.stubEnv('HF_ENDPOINT', 'mirror');
    expect(await refusal()).toContain('HF_ENDPOINT is not a web address');
  });

  it('says how to move a cache that cannot be written', async () => {
    await startHub(serve);
    const file = join(temporaryFolder(), 'file');
    writeFileSync(file, '');
    vi.stubEnv('XDG_CACHE_HOME', file);
    expect(await refusal()).toMatch(/cannot be written.*XDG_CACHE_HOME/);
  });
});

describe("from the user's folder", () => {
  async function nameFolder(contents) {
    const hub = await startHub(serve);
    const folder = temporaryFolder();
    if (contents) writeFileSync(join(folder, 'model.safetensors'), contents);
    vi.stubEnv('RADAR_BASE_MODEL', folder);
    return hub;
  }

  it('takes the file, and neither downloads nor copies it', async () => {
    const hub = await nameFolder(CONTENTS);
    expect(await read()).toBe(CONTENTS);
    expect([...hub.requests, ...hub.cachedFiles()]).toEqual([]);
  });

  it.each([
    ['is missing', undefined],
    ['has the wrong checksum', 'another model'],
  ])('says that the file %s, and does not turn to the network', async (cause, contents) => {
    const hub = await nameFolder(contents);
    expect(await refusal()).toMatch(new RegExp(`model.safetensors ${cause}.*RADAR_BASE_MODEL`));
    expect(hub.requests).toEqual([]);
  });
});
