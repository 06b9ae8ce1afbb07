import { onTestFinished, vi } from 'vitest';

/** Pauses of this length pass at once, for one test. Gives the timer's spy. */
export function skipPauses(milliseconds) {
  const { setTimeout } = globalThis;
  const timer = vi.spyOn(globalThis, 'setTimeout');
  onTestFinished(() => timer.mockRestore());
  return timer.mockImplementation((then, ms, ...given) => setTimeout(then, ms === milliseconds ? 0 : ms, ...given));
}
