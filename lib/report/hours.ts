import type { Instant } from '../model/conversation';

/** Whether an instant is between two local times of day, such as "18:30". They may run past midnight. */
export function isBetween({ from, to }: { from: string; to: string }, now: Instant): boolean {
  const time = new Date(now).toTimeString().slice(0, 5);
  return from < to ? from <= time && time < to : from <= time || time < to;
}
