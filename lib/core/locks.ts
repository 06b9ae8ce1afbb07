const SCAN_LOCK = 'scan';

/**
 * Runs the work unless a scan is under way, and returns whether it ran. The browser releases a lock when its worker
 * stops, whereas a stored flag would stay set.
 */
export function withScanLock(work: () => Promise<void>): Promise<boolean> {
  return navigator.locks.request(SCAN_LOCK, { ifAvailable: true }, async (lock) => {
    if (lock) await work();
    return lock !== null;
  });
}

/** The lock is taken as shared, so that this wait does not look like a scan. */
export async function untilScanEnds(): Promise<void> {
  await navigator.locks.request(SCAN_LOCK, { mode: 'shared' }, () => {});
}

export function isScanning(): Promise<boolean> {
  return isHeld(SCAN_LOCK);
}

/** The lock is held from deciding on a send until the send is recorded. */
export function withSendLock<Result>(work: () => Promise<Result>): Promise<Result> {
  return navigator.locks.request('send', work);
}

export function withAlertsLock(work: () => Promise<void>): Promise<void> {
  return navigator.locks.request('alerts', work);
}

/** The lock is held to reserve or settle the cost of an LLM call, never during the call. */
export function withSpendingLock<Result>(work: () => Promise<Result>): Promise<Result> {
  return navigator.locks.request('spending', work);
}

/** The name of a job that runs after a scan, and may still be running at the next. It is also the name of its lock. */
export type Job = string;

/** The lock is held for a whole run of a job. The job may go on to take the other locks, so this one is taken first. */
export function withJobLock(job: Job, work: () => Promise<void>): Promise<void> {
  return navigator.locks.request(job, work);
}

export function isRunning(job: Job): Promise<boolean> {
  return isHeld(job);
}

/** Whether something is waiting for the job's lock. */
export async function isAwaited(job: Job): Promise<boolean> {
  const { pending = [] } = await navigator.locks.query();
  return pending.some(({ name }) => name === job);
}

async function isHeld(lock: string): Promise<boolean> {
  const { held = [] } = await navigator.locks.query();
  return held.some(({ name, mode }) => name === lock && mode === 'exclusive');
}
