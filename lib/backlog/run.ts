// One cycle of the backlog: bring it up to date, escalate, nudge. The worker may stop anywhere in it.
import { announceChange } from '../messages/send';
import { keptAwake } from '../scan/awake';
import { forgetBookmark, readBookmark, saveBookmark } from '../store/bookmarks';
import { isBacklogBusy, withBacklogLock } from '../store/locks';
import { readSettings } from '../store/settings';
import { sendDueNudges } from './automatic';
import { findContacts } from './contacts';
import { keepCounts } from './counts';
import { escalate, isEscalationDue } from './escalate';
import { awaitedIn } from './rules/rows';
import { readBacklog } from './state';
import { sync } from './sync';
import { tidy } from './tidy';

/** Undefined while the backlog is off. */
async function readSetup(): Promise<string | undefined> {
  const { backlog, channels } = await readSettings();
  return backlog.on ? JSON.stringify([backlog, channels]) : undefined;
}

/** Called after every scan. A first cycle can outlast several, which then start none. */
export async function runBacklog({ everything = false } = {}): Promise<void> {
  if (!(await readSetup()) && !(await readBookmark('backlog'))) return;
  if (!everything && (await isBacklogBusy())) return;
  await locked(() => cycle(everything));
}

/** Called after any change. */
export async function runBacklogIfChanged(): Promise<void> {
  const isChanged = async (): Promise<boolean> => (await readSetup()) !== (await readBookmark('backlog'));
  if (await isChanged()) await locked(async () => (await isChanged()) && cycle(false));
}

async function locked(work: () => Promise<unknown>): Promise<void> {
  try {
    await withBacklogLock(async () => void (await keptAwake(work)));
  } finally {
    announceChange();
  }
}

async function cycle(everything: boolean): Promise<void> {
  const setup = await readSetup();
  if (setup) await saveBookmark('backlog', setup);
  announceChange();
  const startedAt = Date.now();
  let state = await readBacklog();
  const afterIf = async (changed: boolean): Promise<void> => {
    if (changed) state = await readBacklog();
  };

  await afterIf(await sync(state.snapshot, everything ? 'everything' : undefined));
  if (!setup) {
    await Promise.all([forgetBookmark('backlog-counts'), forgetBookmark('backlog')]);
    return;
  }
  if (isEscalationDue(state)) {
    // Nobody is told of a pull request that has closed since the last sweep.
    if (Object.values(state.snapshot.sweeps).some(({ at }) => at < startedAt))
      await afterIf(await sync(state.snapshot, 'due'));
    await escalate(state);
    await afterIf(true);
  }
  await keepCounts(state);

  const reviewers = awaitedIn(state.rows.filter(({ exemption, stale }) => !exemption && !stale));
  await afterIf(await findContacts(reviewers, state.snapshot.settings.backlog.channel, state.snapshot));
  if (await sendDueNudges(state)) {
    await afterIf(true);
    await keepCounts(state);
  }
  await tidy(state);
}
