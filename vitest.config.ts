import { resolve } from 'node:path';
import { defineConfig } from 'vitest/config';
import { COMMON_TOKENS_JSON } from './tools/common-tokens';

export default defineConfig({
  define: { ENGINE_BUILD: '"test"', ENCODER_ID: 'null', COMMON_TOKENS: COMMON_TOKENS_JSON },
  test: {
    include: ['tests/**/*.test.ts'],
    globalSetup: 'tests/support/global-setup.ts',
    setupFiles: ['tests/support/setup.ts'],
    // Loading the engine and the simulators anew for each file takes longer than the tests.
    isolate: false,
    alias: { '@': resolve('.'), 'webextension-polyfill': resolve('tests/support/browser.ts') },
    env: { TZ: 'UTC', LC_ALL: 'en_GB.UTF-8' },
    unstubGlobals: true,
    unstubEnvs: true,
    // The default leaves a core idle, which on two is half the machine.
    maxWorkers: '100%',
    testTimeout: 60_000,
  },
});
