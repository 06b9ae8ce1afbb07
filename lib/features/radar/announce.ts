// Alerts and the digest wait for final verdicts and, for a short time, for the second opinion.
import { runJobs } from '@/lib/core/jobs';
import { raiseAlerts, raiseAlertsWithoutWaiting } from './alerts/run';
import { sendDigestNow, sendDueDigest } from './digest/run';
import { finaliseVerdicts, wasFinalisingInterrupted } from './scan/finalising';
import { readSecondOpinionState } from './second-opinion/job-state';
import { forgetFailures, outdatedIn, pendingIn, seekSecondOpinions } from './second-opinion/run';
import { readSnapshot } from './store/snapshot';

/** After this long, what has waited for the LLM is announced by its local verdict. */
export const MAX_SECOND_OPINION_WAIT_MS = 45_000;

/** Runs after every scan. */
export async function finaliseAndAnnounce(): Promise<void> {
  await runJobs([finaliseVerdicts]);
  const needsSecondOpinion = pendingIn(await readSnapshot()).length > 0;
  await runJobs([raiseAlerts, needsSecondOpinion ? () => askAndAnnounce(sendDueDigest) : sendDueDigest]);
  // The user may have turned the second opinion on or off during the scan.
  await askIfChanged();
}

/** Runs after any change, since it may have turned the second opinion on or off, or raised its cap. */
export async function askIfChanged(): Promise<void> {
  const snapshot = await readSnapshot();
  if (snapshot.scanning) return;
  const canAsk = pendingIn(snapshot).length > 0 && !(await readSecondOpinionState(snapshot.settings)).pause;
  if (canAsk || outdatedIn(snapshot).length) await askAndAnnounce();
}

export async function retrySecondOpinions(): Promise<void> {
  await forgetFailures();
  await askIfChanged();
  await resumeFinalising();
}

async function askAndAnnounce(...alsoWaiting: (() => Promise<void>)[]): Promise<void> {
  const announce = (): Promise<void> => runJobs([raiseAlertsWithoutWaiting, ...alsoWaiting]);
  const timer = setTimeout(announce, MAX_SECOND_OPINION_WAIT_MS);
  await runJobs([seekSecondOpinions]);
  // Judging again is provisional if the backlog has cached a new comment since the scan.
  await runJobs([finaliseVerdicts]);
  clearTimeout(timer);
  await announce();
}

export async function resumeFinalising(): Promise<void> {
  if (await wasFinalisingInterrupted()) await finaliseAndAnnounce();
}

export async function finaliseAndSendDigest(): Promise<void> {
  await finaliseVerdicts();
  await sendDigestNow();
}
