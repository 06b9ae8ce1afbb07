import { once } from 'node:events';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'encoder '));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** A model hub on loopback, an empty cache and a captured stderr, for the length of one test. */
export async function startHub(respond) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    respond(response, request.url);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const stop = () => new Promise((done) => server.close(done).closeAllConnections());
  const cache = temporaryFolder();
  const stderr = vi.spyOn(console, 'error').mockImplementation(() => {});
  vi.stubEnv('HF_ENDPOINT', `http://127.0.0.1:${server.address().port}/`);
  vi.stubEnv('XDG_CACHE_HOME', cache);
  vi.stubEnv('RADAR_BASE_MODEL', '');
  vi.stubEnv('RADAR_ENCODER', '');
  onTestFinished(async () => {
    vi.useRealTimers();
    vi.unstubAllEnvs();
    stderr.mockRestore();
    await stop();
  });
  return {
    requests,
    stop,
    printed: () => stderr.mock.calls.flat(),
    cachedFiles: () =>
      readdirSync(cache, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map(({ parentPath, name }) => join(parentPath, name)),
  };
}
