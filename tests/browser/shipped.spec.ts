import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BUILD_FOLDER, NGRAM_BUILD_FOLDER } from '@/tools/driver/launch';
import { ENCODER_FILES } from '@/tools/encoder/prepare';
import { skipWithoutEncoder } from './support/full-build';
import { expect, test } from './support/radar';
import { WIDE } from './support/wide';

const built = (file) => readFileSync(join(BUILD_FOLDER, file), 'utf8');

test('the bundle has no simulator or sample data', () => {
  const files = readdirSync(BUILD_FOLDER, { recursive: true }).filter((file) => /\.(js|html|css|json)$/.test(file));
  expect(files).toContain('background.js');
  expect(
    files.filter((file) => /Simulator|sample[-.](?:you|org|test)|scripted-|127\.0\.0\.1:/.test(built(file))),
  ).toEqual([]);
});

test('the manifest asks for what the privacy page explains, and no more', () => {
  const {
    permissions,
    host_permissions: hosts,
    optional_host_permissions: optional,
    key,
  } = JSON.parse(built('manifest.json'));
  const explained = [...readFileSync('docs/privacy.md', 'utf8').matchAll(/^\| `([^`]+)` \|/gm)].map(([, name]) => name);
  expect([...permissions, ...hosts, ...optional].sort()).toEqual(explained.sort());
  expect(key).toBeTruthy();
});

test('the manifest allows WebAssembly and no other compiling, and opens no file to web pages', () => {
  const manifest = JSON.parse(built('manifest.json'));
  expect(manifest.content_security_policy).toEqual({
    extension_pages: "script-src 'self' 'wasm-unsafe-eval'; object-src 'self'",
  });
  expect(manifest).not.toHaveProperty('web_accessible_resources');
});

test("the full build has the encoder's files once, and the other has only the trained ones", () => {
  skipWithoutEncoder();
  const modelFilesIn = (folder) =>
    readdirSync(folder, { recursive: true })
      .filter((file) => /^(?:encoder|models)[/\\]|\.wasm$/.test(file))
      .sort();
  const trained = ['encoder-heads.safetensors', 'ngram.safetensors'].map((name) => join('models', name));
  expect(modelFilesIn(BUILD_FOLDER)).toEqual([...ENCODER_FILES.map((name) => join('encoder', name)), ...trained]);
  expect(modelFilesIn(NGRAM_BUILD_FOLDER)).toEqual(trained);
});

test('with no display, the demo prints the report and a whole review', WIDE, () => {
  test.skip(process.platform !== 'linux', 'Only Linux can be without a display.');
  const script = "import('./scripts/demo/demo.ts').then(({ runDemo }) => runDemo())";
  const env = { ...process.env, DISPLAY: '', WAYLAND_DISPLAY: '' };
  const output = execFileSync(process.execPath, ['--import', 'tsx', '-e', script], { encoding: 'utf8', env });
  expect(output).toMatch(
    /no display.*High priority - you are blocking someone.*pull\/412#.*dev\.azure\.com.*Response needed.*pull\/418#.*gitlab\.com.*Screenshots/s,
  );
  expect(output).toMatch(
    /Review: Changes required.*model is a script.*Problem.*SHOP-1 is now In Progress, with 3 comments/s,
  );
});
