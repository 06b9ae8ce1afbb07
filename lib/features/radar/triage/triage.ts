import type { Instant, PullRef } from '@/lib/core/types/conversation';
import { keyPrefixOf } from '@/lib/features/radar/item-keys';
import type { TriageChange, TriageDecision, TriageRecord, TriageTarget } from './types';

/** A mute is stored under the prefix that the keys of its pull request's items share. */
export function muteKeyOf(pull: Pick<PullRef, 'repository' | 'url'>): string {
  return keyPrefixOf(pull);
}

function isDecision(record: TriageRecord): record is TriageDecision {
  return record.kind !== 'confirmed' && record.kind !== 'seen';
}

/**
 * Returns a function that finds the decision that hides an item now, if any does. Without an item, it finds the pull
 * request's mute. Other decisions cover one comment as it was worded then, so a follow-up or a reworded comment is
 * listed again.
 */
export function hiddenBy(
  triage: TriageRecord[],
  now: Instant,
): (pull: PullRef, item?: TriageTarget) => TriageDecision | undefined {
  const byKey = new Map(triage.filter(isDecision).map((each) => [each.key, each]));
  const hasMutes = triage.some(({ kind }) => kind === 'muted');
  return (pull, item) => {
    const mute = hasMutes ? byKey.get(muteKeyOf(pull)) : undefined;
    const decision = item && byKey.get(item.key);
    if (mute || !decision || decision.kind === 'muted') return mute;
    const isUnchanged = decision.contentHash === item.contentHash || decision.wordingHash === item.wordingHash;
    return isUnchanged && (decision.kind !== 'snoozed' || decision.until > now) ? decision : undefined;
  };
}

/** When the next snooze ends. */
export function nextSnoozeEnd(triage: TriageRecord[], now: Instant): Instant | undefined {
  const times = triage.flatMap((each) => (each.kind === 'snoozed' && each.until > now ? each.until : []));
  return times.length ? Math.min(...times) : undefined;
}

/** The records as they will be once a change is stored. */
export function withChange(triage: TriageRecord[], change: TriageChange): TriageRecord[] {
  const changed = new Map(change);
  return [...triage.filter(({ key }) => !changed.has(key)), ...[...changed.values()].flatMap((record) => record ?? [])];
}

/** The change that takes the records back to how they are before `change`. */
export function inverseOf(change: TriageChange, triage: TriageRecord[]): TriageChange {
  const byKey = new Map(triage.map((record) => [record.key, record]));
  return change.map(([key]) => [key, byKey.get(key)]);
}
