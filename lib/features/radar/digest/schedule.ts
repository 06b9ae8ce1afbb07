import type { Settings } from '@/lib/core/settings/types';
import type { Instant } from '@/lib/core/types/conversation';
import type { DigestSchedule } from './types';

/** Today and a whole week, since today's times may all have passed. */
const DAYS_TO_SEARCH = 8;
/** Days are built at noon, which no change to or from daylight saving time skips. */
const NOON = 12;

/** Returns the first scheduled time after `after`, by the local clock. A schedule without times or days has none. */
export function nextScheduledTime({ times, weekdays }: DigestSchedule, after: Instant): Instant | undefined {
  const start = new Date(after);
  const days = Array.from(
    { length: DAYS_TO_SEARCH },
    (_, daysAhead) => new Date(start.getFullYear(), start.getMonth(), start.getDate() + daysAhead, NOON),
  );
  // Each of `times` is "HH:MM".
  return days
    .filter((day) => weekdays.includes(day.getDay()))
    .flatMap((day) => times.map((time) => new Date(day).setHours(Number(time.slice(0, 2)), Number(time.slice(3)))))
    .sort((a, b) => a - b)
    .find((instant) => instant > after);
}

/** A schedule stays stored when its channel is removed, but is not active without it. */
export function activeSchedule({ digest, channels }: Settings): DigestSchedule | null {
  return digest && channels[digest.channel] ? digest : null;
}

/**
 * Whether seeing an item marks it as reported. It must not while a digest is scheduled, or the digest would be empty.
 * That includes a digest that lacks its channel, or was restored and is not switched on yet.
 */
export function isReportedOnView({ digest, restored }: Settings): boolean {
  return !digest && !restored?.sending.digest;
}

/** Whether a digest holds each request's words. Without a schedule, the user sees each digest before it goes. */
export function quotesComments({ digest }: Settings): boolean {
  return !digest || digest.quotesComments === true;
}
