// Reading a thousand verdicts takes longer than all else that the popup does. So the worker notes which pull requests
// head the list, and the popup shows those while it reads the rest. Only their keys are noted: what is shown is current.

import { deleteJobState, saveJobState } from '@/lib/core/database/job-state';
import type { CacheKey } from '@/lib/core/database/schema';
import type { Instant } from '@/lib/core/types/conversation';
import { allAwaiting, buildReport } from '@/lib/features/radar/report/report';
import type { Snapshot } from '@/lib/features/radar/types';

/** Fewer pull requests than this are read quickly enough in one go. */
const MIN_STORED_PULLS = 100;
/** Enough to fill the popup. */
const FIRST_SCREEN_PULLS = 12;

export async function saveFirstScreen(snapshot: Snapshot, now: Instant): Promise<void> {
  const entries = snapshot.pulls.length < MIN_STORED_PULLS ? [] : allAwaiting(buildReport(snapshot, now));
  const keys = entries.slice(0, FIRST_SCREEN_PULLS).map(({ pull }): CacheKey => [pull.repository.host, pull.id]);
  await (keys.length ? saveJobState('first-screen', keys) : deleteJobState('first-screen'));
}
