import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { cp, symlink } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from '@playwright/test';
import { unzipSync } from 'fflate';
import { extensionArchive, sourceArchive } from '@/scripts/zip/archives';
import { BUILD_FOLDER } from '@/tools/driver/launch';
import { prepareBaseFolder } from '@/tools/encoder/base-files';
import { BASE_MODEL } from '@/tools/encoder/base-model';
import { FIREFOX_BUILD } from './support/firefox';
import { skipWithoutEncoder } from './support/full-build';
import { unpacked } from './support/unpacked';
import { WIDE } from './support/wide';

const MAX_ARCHIVE_BYTES = 42e6;

const sumOf = (bytes) => createHash('sha256').update(bytes).digest('hex');
const zipIn = (cwd, env) =>
  promisify(execFile)(process.execPath, ['--import', 'tsx', 'scripts/zip.ts'], {
    cwd,
    env: { ...process.env, ...env },
  });

test('the archive is small enough, has no key, and has the licences of what it bundles', () => {
  const archive = extensionArchive(BUILD_FOLDER);
  expect(archive.length).toBeLessThanOrEqual(MAX_ARCHIVE_BYTES);
  const files = unzipSync(archive);
  const text = (name) => new TextDecoder().decode(files[name]);
  const { key, ...built } = JSON.parse(readFileSync(join(BUILD_FOLDER, 'manifest.json'), 'utf8'));
  expect(JSON.parse(text('manifest.json'))).toEqual(built);
  const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
  for (const [name, version] of Object.entries(dependencies))
    expect(text('LICENSES.txt')).toContain(`${name} ${version} (`);
  expect(text('LICENSES.txt')).toMatch(/onnxruntime-web \S+ \(MIT\)\s+MIT License\s+Copyright \(c\) Microsoft/);
  expect(text('LICENSES.txt').split(`${BASE_MODEL.repository} ${BASE_MODEL.revision}`)[1]).toMatch(
    /were changed.*Apache License\s+Version 2\.0/s,
  );
});

test('no archive is made without the base model, even with the encoder turned off', async () => {
  using copy = unpacked(sourceArchive());
  await symlink(resolve('node_modules'), join(copy.folder, 'node_modules'), 'junction');
  const env = { RADAR_ENCODER: 'off', RADAR_BASE_MODEL: copy.folder, XDG_CACHE_HOME: copy.folder };
  await expect(zipIn(copy.folder, env)).rejects.toThrow(/encoder is required.*tokenizer\.json is missing/);
});

test('the source archive, built elsewhere and in another time zone, gives the same three archives', WIDE, async () => {
  skipWithoutEncoder();
  test.slow();
  const sources = sourceArchive();
  using copy = unpacked(sources);
  // Not a link: the bundler goes by real paths.
  await cp('node_modules', join(copy.folder, 'node_modules'), { recursive: true, verbatimSymlinks: true });
  await zipIn(copy.folder, {
    TZ: 'Pacific/Chatham',
    // With an empty cache, the encoder is converted anew too.
    XDG_CACHE_HOME: join(copy.folder, 'cache'),
    RADAR_BASE_MODEL: await prepareBaseFolder(BASE_MODEL),
  });

  const output = join(copy.folder, '.output');
  const rebuilt = readdirSync(output).filter((name) => name.endsWith('.zip'));
  expect(rebuilt.sort().map((name) => sumOf(readFileSync(join(output, name))))).toEqual(
    [extensionArchive(BUILD_FOLDER), extensionArchive(FIREFOX_BUILD), sources].map(sumOf),
  );
});
