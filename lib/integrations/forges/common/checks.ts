import type { PullStats } from '@/lib/core/types/conversation';

/** What each state of a forge's checks means. A state that is left out, such as "skipped", says nothing. */
export type CheckStates = Record<NonNullable<PullStats['checks']>, string[]>;

const WORST_FIRST = ['failing', 'running', 'passing'] as const;

/** The worst of the states. */
export function summariseChecks(meanings: CheckStates, states: (string | undefined)[]): Pick<PullStats, 'checks'> {
  const checks = WORST_FIRST.find((each) => states.some((state = '') => meanings[each].includes(state)));
  return checks ? { checks } : {};
}
