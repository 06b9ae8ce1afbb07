import browser from 'webextension-polyfill';
import { coverageOf } from '../report/health';
import { buildReport } from '../report/report';
import { readAlerted, saveAlerted } from '../store/alerts';
import { readBookmark, saveBookmark } from '../store/bookmarks';
import { readLedger } from '../store/ledger';
import { withAlertsLock } from '../store/locks';
import { readSnapshot } from '../store/snapshot';
import { planAlerts } from './plan';
import { isQuiet } from './quiet';
import { showAlert, withdrawAlert } from './show';

/** After a scan: tells of what is new, and withdraws what no longer awaits. */
export function raiseAlerts(): Promise<void> {
  return updateAlerts(true);
}

/** Between scans nothing is raised, since a scan may be half way through. */
export function withdrawAlerts(): Promise<void> {
  return updateAlerts(false);
}

function updateAlerts(mayRaise: boolean): Promise<void> {
  return withAlertsLock(async () => {
    const [snapshot, alerted, lookedAt] = await Promise.all([readSnapshot(), readAlerted(), readBookmark('alerts')]);
    const { settings, scan } = snapshot;
    const now = Date.now();
    const covered = scan?.finished?.covered;
    const isScanned = mayRaise && covered === coverageOf(snapshot);
    if (!isScanned && !alerted.some(({ shownIn }) => shownIn)) return;

    const { awaiting, hidden } = buildReport(snapshot, now);
    const ledger = await readLedger(awaiting.flatMap(({ items }) => items.map(({ key }) => key)));
    // The first scan of these accounts and this scope finds what was there all along.
    const isSilent = !settings.alerts || lookedAt !== covered;
    const mode = !isScanned ? 'hold' : isSilent ? 'silent' : isQuiet(settings.quietHours, now) ? 'hold' : 'tell';
    const inboxUrl = browser.runtime.getURL('/dashboard.html');
    const { show, withdraw, save } = planAlerts({ awaiting, hidden, ledger, alerted, mode, inboxUrl });

    // Saved first: if the worker stops here, an alert is lost, which is better than one that comes twice.
    await saveAlerted(save);
    if (isScanned && lookedAt !== covered) await saveBookmark('alerts', covered);
    await Promise.all([...withdraw.map(withdrawAlert), ...show.map(showAlert)]);
  });
}
