import type { Instant } from '../model/conversation';

const LOCALE = 'en-GB';
const DAY = new Intl.DateTimeFormat(LOCALE, { day: 'numeric', month: 'long' });
const DAY_AND_YEAR = new Intl.DateTimeFormat(LOCALE, { dateStyle: 'long' });
const CLOCK = new Intl.DateTimeFormat(LOCALE, { timeStyle: 'short' });
const WEEKDAY = new Intl.DateTimeFormat(LOCALE, { weekday: 'long' });
const RELATIVE = new Intl.RelativeTimeFormat(LOCALE);
const MINUTES = { day: 24 * 60, hour: 60, minute: 1 };

/** "3 September", with the year if it is another. */
export function formatDay(instant: Instant, now: Instant): string {
  return (new Date(instant).getFullYear() === new Date(now).getFullYear() ? DAY : DAY_AND_YEAR).format(instant);
}

export function formatClock(instant: Instant): string {
  return CLOCK.format(instant);
}

function elapsed(since: Instant, now: Instant): [number, keyof typeof MINUTES] {
  const minutes = Math.max(0, now - since) / 60_000;
  const unit = minutes >= MINUTES.day ? 'day' : minutes >= MINUTES.hour ? 'hour' : 'minute';
  return [Math.floor(minutes / MINUTES[unit]), unit];
}

/** "5m", "3h", "2d". */
export function formatWait(since: Instant, now: Instant): string {
  const [count, unit] = elapsed(since, now);
  return count ? `${count}${unit[0]}` : 'now';
}

/** "just now", "5 minutes ago". */
export function formatAgo(since: Instant, now: Instant): string {
  const [count, unit] = elapsed(since, now);
  return count ? RELATIVE.format(-count, unit) : 'just now';
}

export function formatWeekday(instant: Instant): string {
  return WEEKDAY.format(instant);
}
