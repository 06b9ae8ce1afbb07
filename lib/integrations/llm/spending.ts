// What LLM calls have cost this month, and what calls in progress may still cost.

import { readJobState, saveJobState } from '@/lib/core/database/job-state';
import { withSpendingLock } from '@/lib/core/locks';
import { readLlmSettings } from './store';
import type { LlmFailure, LlmSettings, Spending, SpendingState, Usage } from './types';

/** Budget that is set aside for one LLM call, with the settings to make it. */
interface Reservation {
  id: string;
  settings: LlmSettings;
  /** The API key, which is empty for a server that needs none. */
  key: string;
}

/** Returns this month's spending, with unsettled calls counted at their maximum cost. */
export async function readSpending(): Promise<Spending> {
  const { reserved, ...spending } = await readCurrentMonth();
  const dollars = committedDollars({ ...spending, reserved });
  return { ...spending, dollars, ...(dollars > spending.dollars && { atMost: true }) };
}

async function readCurrentMonth(): Promise<SpendingState> {
  const now = new Date(Date.now());
  const month = `${now.getFullYear()}-${String(now.getMonth() + 1).padStart(2, '0')}`;
  const stored = await readJobState('spending');
  return stored?.month === month ? stored : { month, inputTokens: 0, outputTokens: 0, dollars: 0, reserved: {} };
}

function committedDollars({ dollars, reserved }: SpendingState): number {
  return Object.values(reserved).reduce((sum, each) => sum + each, dollars);
}

/**
 * Reserves a call's maximum cost, unless that would exceed the monthly cap. Erasing all data takes the same lock, and
 * the settings are read under it, so nothing is reserved after an erase.
 */
export function reserveBudget(
  maxCost: (settings: LlmSettings) => number,
  expected?: LlmSettings,
): Promise<Reservation | LlmFailure> {
  return withSpendingLock(async () => {
    const [{ settings, key }, month] = await Promise.all([readLlmSettings(), readCurrentMonth()]);
    if (!settings) return { cause: 'no-model' };
    if (expected && JSON.stringify(expected) !== JSON.stringify(settings)) return { cause: 'cancelled' };
    const dollars = maxCost(settings);
    if (dollars > 0 && committedDollars(month) + dollars > settings.monthlyCap) return { cause: 'over-cap' };
    const id = crypto.randomUUID();
    await saveJobState('spending', { ...month, reserved: { ...month.reserved, [id]: dollars } });
    return { id, settings, key };
  });
}

/**
 * Replaces a reservation with the call's actual cost. Writes nothing if the reservation is gone, because the month has
 * ended or all data was erased.
 */
export function settleReservation({ id }: Reservation, usage: Usage): Promise<void> {
  return withSpendingLock(async () => {
    const month = await readJobState('spending');
    if (!month || !(id in month.reserved)) return;
    const { [id]: _settled, ...reserved } = month.reserved;
    await saveJobState('spending', {
      ...month,
      ...(usage.atMost && { atMost: true }),
      inputTokens: month.inputTokens + usage.inputTokens,
      outputTokens: month.outputTokens + usage.outputTokens,
      dollars: month.dollars + usage.dollars,
      reserved,
    });
  });
}
