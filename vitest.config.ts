import { resolve } from 'node:path';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  define: { ENGINE_BUILD: '"test"' },
  test: {
    include: ['tests/**/*.test.ts'],
    setupFiles: ['fake-indexeddb/auto', 'tests/support/browser.ts'],
    alias: { 'webextension-polyfill': resolve('tests/support/browser.ts') },
    env: { TZ: 'UTC' },
    unstubGlobals: true,
    // The default leaves a core idle, which on two is half the machine.
    maxWorkers: '100%',
    testTimeout: 60_000,
  },
});
