import browser from 'webextension-polyfill';

/** The shortest delay that browsers allow. */
export const MIN_ALARM_DELAY_MINUTES = 0.5;

/** Keeps an alarm set during the work, to bring the worker back if it is stopped. */
export async function withResumeAlarm(name: string, work: () => Promise<void>): Promise<void> {
  try {
    await Promise.all([browser.alarms.create(name, { periodInMinutes: MIN_ALARM_DELAY_MINUTES }), work()]);
  } finally {
    await browser.alarms.clear(name);
  }
}
