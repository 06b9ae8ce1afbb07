// What turning debt checks on and off does to the automatic ones.
import type { Settings } from '@/lib/core/settings/types';
import type { Instant } from '@/lib/core/types/conversation';
import type { AutomaticDebt } from './types';

/** Returns the automatic checks that run, which is none while the tool is off. */
export function activeAutomaticDebt({ debtOn, automaticDebt }: Settings): AutomaticDebt[] {
  return debtOn ? automaticDebt : [];
}

/** Automatic checks start again from `now`, or turning on would comment on all that was opened in the meantime. */
export function switchDebt(
  isOn: boolean,
  { debtOn, automaticDebt }: Settings,
  now: Instant,
): Pick<Settings, 'debtOn' | 'automaticDebt'> {
  const isResumed = isOn && !debtOn;
  return {
    debtOn: isOn,
    automaticDebt: isResumed ? automaticDebt.map((check) => ({ ...check, since: now })) : automaticDebt,
  };
}
