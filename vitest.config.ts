import { defineConfig } from 'vitest/config';

export default defineConfig({
  define: { ENGINE_BUILD: '"test"' },
  test: {
    include: ['tests/**/*.test.ts'],
    setupFiles: ['fake-indexeddb/auto'],
    env: { TZ: 'UTC' },
    unstubGlobals: true,
    testTimeout: 60_000,
  },
});
