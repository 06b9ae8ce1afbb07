import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import preact from '@preact/preset-vite';
import type { Plugin } from 'vite';
import { defineConfig } from 'wxt';
import { COMMON_TOKENS_JSON } from './tools/common-tokens';
import { encoderBuild, modelFiles, onnxruntimeWithoutWasm } from './tools/encoder/extension-files';
import { encoderIfAvailable } from './tools/encoder/policy';

/** A public key. It fixes the id of an unpacked build, and with it where the user's data is, wherever the folder moves. */
const KEY =
  'MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8AMIIBCgKCAQEA7k+zc79Xd8RWjgSYhwjjru8m/IlYj8ZpnH6/UVbjUWFT4Tv+bCdcyBsaAb2E1kFy4a7g1gSMosuSVrK9jnCiYWSJf9EFyHt/pP5Zcgfq6yuLEaXFT/HkYqmfEcs8bfS+E4xbpkIhfGMTzJKHnKfQRCGYHwGHFfN3MMeTTvJc/wFsI0kFCclPx2UJAozh4sZxUP6pNdpZLgbT+Ldcngcjiis9ggiQ4K+M6Iq5/fqd8eS2cLVCtig8c1Cop2jr2s3zaGoDE1mXqeZoDyBxn3lTXpSsgEqJCHeaKkC+OiYH5K+XGnlAilbwbQBi7XyUI6bkwIpPingcVNUeKCyhWLJzHQIDAQAB';

/** Mozilla counts whatever leaves the browser, even for the user's own forge or channel. docs/firefox.md explains each. */
const DATA_SENT = [
  'authenticationInfo',
  'browsingActivity',
  'personalCommunications',
  'personallyIdentifyingInfo',
  'websiteContent',
] as const;

/** Changes whenever a verdict could, so that stored verdicts are then recomputed. */
function engineBuild(): string {
  const filesIn = (folder: string) =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((file) => /\.(?:ts|json|safetensors)$/.test(file))
      .sort()
      .map((file) => join(folder, file));
  const files = [
    ...filesIn('lib/features/radar/engine'),
    ...filesIn('models'),
    'lib/core/comment-markers.ts',
    'package-lock.json',
  ];
  return files
    .reduce((hash, file) => hash.update(readFileSync(file)), createHash('sha256'))
    .digest('hex')
    .slice(0, 12);
}

/**
 * Secretlint's rules import modules of Node for a rule that is never run here. They also look for the global object by
 * compiling code, which an extension may not do.
 */
const secretlintForBrowsers: Plugin = {
  name: 'secretlint-for-browsers',
  enforce: 'pre',
  resolveId: (id, importer) => (id.startsWith('node:') && importer?.includes('@secretlint') ? '\0empty' : null),
  load: (id) => (id === '\0empty' ? 'export default {};' : null),
  transform: (code, id) =>
    id.includes('@secretlint') ? code.replaceAll("Function('return this')()", 'globalThis') : null,
};

/** Octokit's table of named methods would add 60 kB to the worker, and the GitHub client calls by route alone. */
const octokitWithoutNamedMethods: Plugin = {
  name: 'octokit-without-named-methods',
  enforce: 'pre',
  load: (id) =>
    id.endsWith('plugin-rest-endpoint-methods/dist-src/generated/endpoints.js') ? 'export default {};' : null,
};

const nativeBrowserApi: Plugin = {
  name: 'native-browser-api',
  enforce: 'pre',
  resolveId: (id) => (id === 'webextension-polyfill' ? resolve('tools/native-browser-api.ts') : null),
};

export default defineConfig({
  manifestVersion: 3,
  imports: false,
  hooks: {
    // Asking first keeps the download's progress, or the reason for a refusal, clear of the bundler's output.
    'build:before': async () => void (await encoderIfAvailable()),
    'build:publicAssets': async (_wxt, files) => void files.push(...modelFiles(await encoderIfAvailable())),
    // Built with the other pages, the popup would load all that they use of each module that it shares with them.
    'entrypoints:grouped'(_wxt, groups) {
      for (const group of groups.filter((each) => Array.isArray(each))) {
        const at = group.findIndex(({ name }) => name === 'popup');
        if (at >= 0) groups.push(group.splice(at, 1));
      }
    },
    'vite:build:extendConfig'(entrypoints, config) {
      if (entrypoints.every(({ name }) => name === 'popup')) config.plugins?.push(nativeBrowserApi);
    },
  },
  vite: async () => ({
    plugins: [preact(), secretlintForBrowsers, octokitWithoutNamedMethods, onnxruntimeWithoutWasm],
    define: {
      ENGINE_BUILD: JSON.stringify(engineBuild()),
      ENCODER_ID: JSON.stringify(encoderBuild(await encoderIfAvailable())),
      COMMON_TOKENS: COMMON_TOKENS_JSON,
    },
    build: {
      // The largest chunks pass the usual limit, which is meant for downloads.
      chunkSizeWarningLimit: 1500,
      // Every supported browser preloads modules by itself.
      modulePreload: { polyfill: false },
    },
  }),
  manifest: ({ browser }) => ({
    name: 'PR Feedback Radar',
    permissions: [
      'alarms',
      'notifications',
      'scripting',
      'storage',
      'unlimitedStorage',
      ...(browser === 'firefox' ? [] : ['offscreen']),
    ],
    host_permissions: ['https://github.com/*', 'https://api.github.com/*', 'https://dev.azure.com/*'],
    // The encoder runs as WebAssembly. This allows no other code to be compiled.
    content_security_policy: { extension_pages: "script-src 'self' 'wasm-unsafe-eval'; object-src 'self'" },
    commands: { _execute_action: { suggested_key: { default: 'Alt+Shift+F' } } },
    optional_host_permissions: ['https://*/*', 'http://localhost/*', 'http://127.0.0.1/*'],
    ...(browser === 'firefox'
      ? {
          browser_specific_settings: {
            gecko: {
              id: '{ef4648f8-48c0-43a3-9c5b-164b5c8bc7fa}',
              strict_min_version: '140.0',
              data_collection_permissions: { required: [...DATA_SENT] },
            },
          },
        }
      : { minimum_chrome_version: '120', key: KEY }),
  }),
});
