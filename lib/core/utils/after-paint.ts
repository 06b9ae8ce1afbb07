/** Resolves just after the next frame is painted, which is when a timer that is set in an animation frame fires. */
export function afterPaint(): Promise<void> {
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}
