import { formatClock, formatDay } from '@/lib/core/text/times';
import type { Instant } from '@/lib/core/types/conversation';
import type { FailureCause } from './types';

export const ENCODER = {
  fallback: 'Until then, a simpler one reads the comments. It makes more mistakes, above all outside English.',
  notBuilt: {
    cause: 'This build lacks the model that reads comments best.',
    fix: 'Install a released version, or build again with access to huggingface.co.',
  },
  failures: {
    files: { cause: 'The built-in model’s files are missing or damaged.', fix: 'Update or rebuild the extension.' },
    unsupported: {
      cause: 'This browser cannot run the built-in model.',
      fix: 'It needs WebAssembly with SIMD: update the browser, or turn off the security setting that disables it.',
    },
    memory: {
      cause: 'The built-in model ran out of memory.',
      fix: 'It needs about 250 MB: close some tabs or programs.',
    },
    stopped: {
      cause: 'The built-in model stopped working.',
      fix: 'Restart the browser, and report a bug if it happens again.',
    },
  } satisfies Record<FailureCause, { cause: string; fix: string }>,
  nextTry: (at: Instant, now: Instant): string =>
    at > now
      ? `It is tried again on ${formatDay(at, now)} at ${formatClock(at)}.`
      : 'It is tried again after the next scan.',
  retry: 'Try again now',
};
