// Alerts and the digest wait for final verdicts.
import { runJobs } from '@/lib/core/jobs';
import { raiseAlerts } from './alerts/run';
import { sendDigestNow, sendDueDigest } from './digest/run';
import { finaliseVerdicts, wasFinalisingInterrupted } from './scan/finalising';

/** Runs after every scan. */
export async function finaliseAndAnnounce(): Promise<void> {
  await runJobs([finaliseVerdicts]);
  await runJobs([raiseAlerts, sendDueDigest]);
}

export async function resumeFinalising(): Promise<void> {
  if (await wasFinalisingInterrupted()) await finaliseAndAnnounce();
}

export async function finaliseAndSendDigest(): Promise<void> {
  await finaliseVerdicts();
  await sendDigestNow();
}
