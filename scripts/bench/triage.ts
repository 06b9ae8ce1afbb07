import type { Page } from '@playwright/test';
import { median, repeat } from './median';

/** The presses follow each other at once, as when a user clears a list, so each bears what the last one set off. */
const PRESSES = 5;

declare const pressTimed: Promise<number>;

/** Runs in the popup. Times the next key, from the browser's receipt of it to the paint of a frame without the row. */
function timeNextPress(): void {
  const row = document.querySelector('[aria-current="true"]');
  const pressed = new Promise<Event>((resolve) =>
    document.addEventListener('keydown', resolve, { capture: true, once: true }),
  );
  const timed = pressed.then(async ({ timeStamp }) => {
    do await new Promise(requestAnimationFrame);
    while (row?.isConnected);
    // A message that is posted in an animation frame arrives just after the frame's paint.
    const { port1, port2 } = new MessageChannel();
    port1.start();
    port2.postMessage(null);
    await new Promise((resolve) => port1.addEventListener('message', resolve));
    return performance.now() - timeStamp;
  });
  Object.assign(window, { pressTimed: timed });
}

/** The median time of Done over a few presses in a popup. They are undone afterwards. */
export async function timeDone(popup: Page): Promise<number> {
  await popup.keyboard.press('j');
  const times = await repeat(PRESSES, async () => {
    await popup.evaluate(timeNextPress);
    await popup.keyboard.press('e');
    return popup.evaluate(() => pressTimed);
  });
  await repeat(PRESSES, () => popup.keyboard.press('u'));
  await popup.getByRole('button', { name: 'Hidden 0' }).waitFor();
  return median(times);
}
