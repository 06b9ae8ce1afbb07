// One run of the backlog: refresh, escalate, nudge. The worker may be stopped at any step.

import { deleteJobState, readJobState, saveJobState } from '@/lib/core/database/job-state';
import { isAwaited, isRunning, withJobLock } from '@/lib/core/locks';
import { announceChange } from '@/lib/core/messaging/send';
import { peekOutbox } from '@/lib/core/outbox/outbox';
import { readSettings } from '@/lib/core/settings/store';
import { sha256Hex } from '@/lib/core/utils/hash';
import { withKeepAlive } from '@/lib/core/utils/keep-alive';
import { readChannelSecret } from '@/lib/integrations/channels/store';
import type { ChannelName } from '@/lib/integrations/channels/types';
import { readAccounts } from '@/lib/integrations/forges/accounts/store';
import { type SyncCycle, startCycle } from '@/lib/integrations/forges/sync/cycle';
import { sendDueNudges } from './automatic-nudges';
import { findContacts } from './contacts';
import { saveCounts } from './counts';
import { escalate, isEscalationDue } from './escalate';
import { finaliseTurns } from './finalising';
import { pruneBacklog } from './pruning';
import { refreshBacklog } from './refresh';
import { deleteRefusals } from './refusals';
import { pendingReviewersIn } from './rules/rows';
import { readBacklog, stateOf } from './state';
import { readBacklogSnapshot } from './store';

/**
 * Hashes everything that decides what is sent, where and as whom. Returns undefined while the backlog is off. The job
 * state `backlog` holds the hash as of the last run.
 */
async function readSetupHash(): Promise<string | undefined> {
  const { backlog, channels } = await readSettings();
  if (!backlog.on) return undefined;
  const secrets = await Promise.all((Object.keys(channels) as ChannelName[]).map(readChannelSecret));
  const accounts = (await readAccounts()).map(({ id, connectedAt, paused }) => [id, connectedAt, paused]);
  return sha256Hex(JSON.stringify([backlog, channels, secrets, accounts]));
}

/**
 * Runs after every scan, unless the previous run is still going. `everything` is set for a scan that the user asked
 * for: the run then waits its turn, and sweeps every site.
 */
export async function runBacklog({ everything = false, cycle = startCycle() } = {}): Promise<void> {
  // After the backlog is turned off, one more run is needed to delete its data.
  if (!(await readSetupHash()) && !(await readJobState('backlog'))) return;
  if (!everything && (await isRunning('backlog'))) return;
  await withBacklogLock(() => runOnce(cycle, everything));
}

/** Called after any change to the store. Starts a run if the settings, channels or accounts have changed. */
export async function runBacklogIfChanged(): Promise<void> {
  const isChanged = async (): Promise<boolean> => (await readSetupHash()) !== (await readJobState('backlog'));
  if (await isChanged()) await withBacklogLock(async () => (await isChanged()) && runOnce(startCycle(), false));
}

async function withBacklogLock(work: () => Promise<unknown>): Promise<void> {
  try {
    await withJobLock('backlog', async () => void (await withKeepAlive(work)));
  } finally {
    announceChange();
  }
}

async function runOnce(cycle: SyncCycle, everything: boolean): Promise<void> {
  const setupHash = await readSetupHash();
  const hasChanged = setupHash !== (await readJobState('backlog'));
  if (setupHash && hasChanged) {
    // The new settings may fix whatever made sends fail, so those are tried again at once.
    await deleteRefusals();
    await saveJobState('backlog', setupHash);
  }
  announceChange();
  const refreshed = await refreshBacklog(await readBacklogSnapshot(), cycle, everything ? 'everything' : undefined);
  if (!setupHash) {
    await Promise.all([deleteJobState('backlog-counts'), deleteJobState('backlog')]);
    return;
  }

  const finalised = await finaliseTurns(refreshed);
  // If the encoder has given way, sending now would split one summary or nudge into two.
  if (finalised.pulls.some(({ provisional }) => provisional) && (await isAwaited('backlog'))) return;

  let state = stateOf({ ...finalised, outbox: await peekOutbox() });
  if (isEscalationDue(state)) {
    // Old sweeps are repeated first, so that a pull request that has closed since then is not escalated.
    if (Object.values(refreshed.sweeps).some(({ at }) => at < cycle.startedAt))
      await finaliseTurns(await refreshBacklog(state.snapshot, cycle, 'due'));
    await escalate();
    state = await readBacklog();
  }
  await saveCounts(state);

  const reviewers = pendingReviewersIn(state.rows.filter(({ exemption, stale }) => !exemption && !stale));
  if (
    await findContacts(reviewers, state.snapshot.settings.backlog.channel, state.snapshot, { retryMissing: hasChanged })
  )
    state = await readBacklog();
  if (await sendDueNudges(state)) {
    state = await readBacklog();
    await saveCounts(state);
  }
  await pruneBacklog(state);
}
