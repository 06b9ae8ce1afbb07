import { isBetween } from '../common/time';
import type { QuietHours } from '../model/alerts';
import type { Instant } from '../model/conversation';

export function isQuiet(hours: QuietHours | null, now: Instant): boolean {
  return hours !== null && isBetween(hours, now);
}
