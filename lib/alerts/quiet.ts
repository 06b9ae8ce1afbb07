import type { QuietHours } from '../model/alerts';
import type { Instant } from '../model/conversation';

export function isQuiet(hours: QuietHours | null, now: Instant): boolean {
  if (!hours) return false;
  const time = new Date(now).toTimeString().slice(0, 5);
  return hours.from < hours.to ? hours.from <= time && time < hours.to : hours.from <= time || time < hours.to;
}
