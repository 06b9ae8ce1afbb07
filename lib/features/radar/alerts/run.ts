import browser from 'webextension-polyfill';
import { readJobState, saveJobState } from '@/lib/core/database/job-state';
import { withAlertsLock } from '@/lib/core/locks';
import { isInQuietHours } from '@/lib/core/notifications/quiet-hours';
import { dismissAlert, showAlert } from '@/lib/core/notifications/show';
import type { FeedbackRequest } from '@/lib/features/radar/engine/types';
import { hasProvisionalVerdicts } from '@/lib/features/radar/report/health';
import { allAwaiting, buildReport, type Entry } from '@/lib/features/radar/report/report';
import { watchedSince } from '@/lib/features/radar/report/watched-since';
import { awaitsSecondOpinion, predatesSecondOpinion } from '@/lib/features/radar/second-opinion/alerts';
import { readLedger } from '@/lib/features/radar/store/ledger';
import { readSnapshot } from '@/lib/features/radar/store/snapshot';
import type { JudgedPull } from '@/lib/features/radar/types';
import { coverageOf, forgeTime } from '@/lib/integrations/forges/sync/scope';
import { planAlerts } from './plan';
import { readAlertRecords, saveAlertRecords } from './store';

/** Runs after a scan. Announces new requests, and dismisses the notifications of those that no longer await. */
export function raiseAlerts(): Promise<void> {
  return updateAlerts(true);
}

/** The same, but also announces the doubtful requests that the second opinion has yet to decide. */
export function raiseAlertsWithoutWaiting(): Promise<void> {
  return updateAlerts(true, () => false);
}

/** Runs when the store changes. It only dismisses notifications, because a scan may be half way through. */
export function dismissStaleAlerts(): Promise<void> {
  return updateAlerts(false);
}

function updateAlerts(isAfterScan: boolean, isHeld = awaitsSecondOpinion): Promise<void> {
  return withAlertsLock(async () => {
    // Given no keys, `readAlertRecords` returns only the records whose notification is showing.
    if (!isAfterScan && !(await readAlertRecords([])).length) return;
    const [snapshot, jobState] = await Promise.all([readSnapshot(), readJobState('alerts')]);
    const { settings, scan } = snapshot;
    const now = Date.now();
    // Only a finished scan of the current accounts and scope can raise alerts.
    const finishedScan = isAfterScan && scan?.finished?.covered === coverageOf(snapshot) ? scan.finished : undefined;
    const report = buildReport(snapshot, now);
    const [awaiting, hidden] = [allAwaiting(report), report.hidden];
    const keysIn = (entries: Entry[]): string[] => entries.flatMap(({ items }) => items.map(({ key }) => key));
    const [ledger, alerted] = await Promise.all([
      readLedger(keysIn(awaiting)),
      readAlertRecords(keysIn([...awaiting, ...hidden])),
    ]);
    // After an account or a repository is added, scans find requests that were made long ago, which must raise no
    // alert. This goes on until one scan of the new accounts and scope is complete.
    const baseline = jobState ?? { covered: null, at: now };
    const isPreexisting = (pull: JudgedPull, item: FeedbackRequest): boolean =>
      predatesSecondOpinion(pull, item, snapshot) ||
      (finishedScan !== undefined &&
        baseline.covered !== finishedScan.covered &&
        item.askedAt <=
          Math.max(forgeTime(pull.repository, scan, baseline.at), watchedSince(pull.repository, settings)));
    const mode = !finishedScan
      ? 'defer'
      : !settings.alerts
        ? 'silent'
        : isInQuietHours(settings.quietHours, now)
          ? 'defer'
          : 'notify';
    const inboxUrl = browser.runtime.getURL('/dashboard.html');
    const { show, dismiss, save } = planAlerts({
      awaiting,
      hidden,
      ledger,
      alerted,
      mode,
      isPreexisting,
      isHeld,
      inboxUrl,
    });

    // The records are saved first. If the worker then stops, an alert is lost, which is better than showing it twice.
    await saveAlertRecords(save);
    await Promise.all([...dismiss.map(dismissAlert), ...show.map(showAlert)]);
    if (finishedScan && !finishedScan.problems.length && !hasProvisionalVerdicts(snapshot)) {
      // Requests that quiet hours deferred must still count as new afterwards.
      await saveJobState('alerts', {
        covered: finishedScan.covered,
        at: mode === 'defer' ? baseline.at : finishedScan.at,
      });
    } else if (finishedScan && !jobState) await saveJobState('alerts', baseline);
  });
}
