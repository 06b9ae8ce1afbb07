// What second opinions have used today, and whether they are paused.
import { database } from '@/lib/core/database/database';
import { readJobState } from '@/lib/core/database/job-state';
import { withDefaults } from '@/lib/core/settings/store';
import type { Settings } from '@/lib/core/settings/types';
import type { Instant } from '@/lib/core/types/conversation';
import { HOUR, isWithin, MINUTE } from '@/lib/core/utils/time';
import { addUsage, NO_USAGE } from '@/lib/integrations/llm/cost';
import type { Usage } from '@/lib/integrations/llm/types';
import type { DailyUsage, Pause, SecondOpinionJobState } from './types';

/** The pause after a failure. It doubles with each further failure. */
const MIN_PAUSE_MS = 10 * MINUTE;
const MAX_PAUSE_MS = 6 * HOUR;
/** No pause is longer than a day with a change of the clocks. One that ends later was set by a clock that was wrong. */
const MAX_DAY_MS = 25 * HOUR;

/** A request that has been counted at its maximum. */
export interface Reservation {
  before: DailyUsage;
}

function dayOf(now: Instant): string {
  const date = new Date(now);
  return [date.getFullYear(), date.getMonth() + 1, date.getDate()].map((part) => `${part}`.padStart(2, '0')).join('-');
}

function onCurrentDay(stored: SecondOpinionJobState | undefined): SecondOpinionJobState {
  const day = dayOf(Date.now());
  return stored?.usage.day === day ? stored : { ...stored, usage: { ...NO_USAGE, day, requests: 0 } };
}

const serialise = ({ model, secondOpinionCap }: Settings): string => JSON.stringify([model, secondOpinionCap]);

/** Returns today's usage, and the pause if it still applies. */
export async function readSecondOpinionState(settings: Settings): Promise<SecondOpinionJobState> {
  const { usage, pause } = onCurrentDay(await readJobState('second-opinion'));
  const now = Date.now();
  const applies =
    pause?.settings === serialise(settings) && pause.until > now && isWithin(MAX_DAY_MS, pause.until, now);
  return { usage, pause: applies ? pause : undefined };
}

/** Writes nothing if there is no LLM, so that a request that was under way leaves nothing behind after an erase. */
async function changeState(change: (state: SecondOpinionJobState) => Partial<SecondOpinionJobState>): Promise<void> {
  const tx = (await database()).transaction(['settings', 'bookmarks'], 'readwrite');
  const jobStates = tx.objectStore('bookmarks');
  const [settings, stored] = await Promise.all([
    tx.objectStore('settings').get('settings'),
    jobStates.get('second-opinion'),
  ]);
  const state = onCurrentDay(stored as SecondOpinionJobState | undefined);
  await Promise.all([
    withDefaults(settings).model && jobStates.put({ ...state, ...change(state) }, 'second-opinion'),
    tx.done,
  ]);
}

function withRequest(today: DailyUsage, usage: Usage): DailyUsage {
  return { ...addUsage(today, usage), day: today.day, requests: today.requests + 1 };
}

/**
 * Counts a request at its maximum before it is sent, so that the cap holds if the worker is stopped meanwhile. Returns
 * undefined if that would exceed the cap. The caller must hold the job's lock until it has settled the request.
 */
export async function reserveRequest(maximum: Usage, settings: Settings): Promise<Reservation | undefined> {
  const cap = settings.secondOpinionCap;
  let reservation: Reservation | undefined;
  await changeState(({ usage: before }) => {
    const usage = withRequest(before, maximum);
    if (usage.requests > cap.requests || (maximum.dollars > 0 && usage.dollars > cap.dollars)) return {};
    reservation = { before };
    return { usage };
  });
  return reservation;
}

/** Replaces the maximum with what was used. A request that the LLM did no work on is not counted. */
export function settleRequest({ before }: Reservation, used: Usage): Promise<void> {
  return changeState(({ usage }) =>
    usage.day === before.day ? { usage: used.inputTokens ? withRequest(before, used) : before } : {},
  );
}

export function startPause(reason: Pause['reason'], settings: Settings): Promise<void> {
  return changeState(({ pause }) => {
    const count = (pause?.settings === serialise(settings) ? pause.count : 0) + 1;
    const until =
      reason === 'daily-cap'
        ? new Date(Date.now()).setHours(24, 0, 0, 0)
        : Date.now() + Math.min(MIN_PAUSE_MS * 2 ** (count - 1), MAX_PAUSE_MS);
    return { pause: { reason, until, settings: serialise(settings), count } };
  });
}

export function endPause(): Promise<void> {
  return changeState(() => ({ pause: undefined }));
}
