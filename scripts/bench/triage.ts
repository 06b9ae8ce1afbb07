import type { Page } from '@playwright/test';
import { median, repeat } from './median';

/** Each press follows as soon as the counts show the last one, which is faster than anybody types. */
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
  const untilHidden = (count: number): Promise<unknown> =>
    popup.waitForFunction((label) => document.querySelector(`[aria-label="${label}"]`), `Hidden ${count}`);
  let pressed = 0;
  await popup.keyboard.press('j');
  const times = await repeat(PRESSES, async () => {
    await untilHidden(pressed++);
    await popup.evaluate(timeNextPress);
    await popup.keyboard.press('e');
    return popup.evaluate(() => pressTimed);
  });
  await untilHidden(pressed);
  await repeat(PRESSES, () => popup.keyboard.press('u'));
  await untilHidden(0);
  return median(times);
}
