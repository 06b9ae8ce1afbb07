import browser from 'webextension-polyfill';
import { defineBackground } from 'wxt/utils/define-background';
import { runJobs } from '@/lib/core/jobs';
import { hideLogFromPages, startLog } from '@/lib/core/log/store';
import { messageHandler, serveMessages } from '@/lib/core/messaging/receive';
import { MinorChangeMessage } from '@/lib/core/messaging/schemas';
import { openAlert } from '@/lib/core/notifications/show';
import { REVIEW_TOOL } from '@/lib/features/ai-review/pull-tool';
import { sendManualNudge } from '@/lib/features/backlog/manual-nudge';
import { NudgeMessage } from '@/lib/features/backlog/messages';
import { runBacklog, runBacklogIfChanged } from '@/lib/features/backlog/run';
import { checkPushes, checkPushesIfChanged } from '@/lib/features/debt/automatic';
import { hasCheckableCode } from '@/lib/features/debt/checkable-code';
import { DEBT_TOOL } from '@/lib/features/debt/pull-tool';
import { dismissStaleAlerts } from '@/lib/features/radar/alerts/run';
import {
  askIfChanged,
  finaliseAndAnnounce,
  finaliseAndSendDigest,
  resumeFinalising,
  retrySecondOpinions,
} from '@/lib/features/radar/announce';
import { DIGEST_ALARM, ensureDigestAlarm } from '@/lib/features/radar/digest/run';
import { answerPullPage } from '@/lib/features/radar/pull-page';
import { checkWriteScopes } from '@/lib/features/radar/replies/access';
import { CheckAgainMessage, CheckScopesMessage, SendReplyMessage } from '@/lib/features/radar/replies/messages';
import { checkAgain, RESUME_REPLIES_ALARM, resumeReplies, sendReply } from '@/lib/features/radar/replies/send';
import { settleReplies } from '@/lib/features/radar/replies/settling';
import { RESUME_FINALISING_ALARM } from '@/lib/features/radar/scan/finalising';
import { paintBadge, refreshViews } from '@/lib/features/radar/scan/refresh-views';
import {
  afterEachScan,
  ensureScanAlarm,
  RESUME_ALARM,
  RETRY_ALARM,
  resumeScan,
  SCAN_ALARM,
  scanIfUncovered,
  scanNow,
  scanOnSchedule,
  scanWhenIdle,
} from '@/lib/features/radar/scan/schedule';
import { ensureSnoozeAlarm, SNOOZE_ALARM } from '@/lib/features/radar/triage/snooze-alarm';
import { warnOfExpiry } from '@/lib/integrations/forges/accounts/expiry-alerts';
import { ensureContentScripts } from '@/lib/integrations/forges/accounts/permissions';
import { readAccounts } from '@/lib/integrations/forges/accounts/store';
import { announceChangeToTabs } from '@/lib/integrations/forges/pull-tabs';
import { parsePullAddress } from '@/lib/integrations/forges/urls';

/** The dashboard tabs that a pull request's page can have a button for. */
const PULL_TOOLS = [{ ...DEBT_TOOL, appliesTo: hasCheckableCode }, REVIEW_TOOL];

/** These jobs bring the browser's alarms and content scripts in line with the settings. */
const ENSURE_JOBS = [ensureScanAlarm, ensureDigestAlarm, ensureSnoozeAlarm, ensureContentScripts];

/** The jobs that follow a change read the whole store several times, which after every key would slow triage. */
const MINOR_CHANGE_DELAY_MS = 300;
let minorChangeTimer: ReturnType<typeof setTimeout> | undefined;

async function onMinorChange(): Promise<void> {
  clearTimeout(minorChangeTimer);
  minorChangeTimer = setTimeout(onStoreChanged, MINOR_CHANGE_DELAY_MS);
}

async function onStoreChanged(): Promise<void> {
  // The jobs run side by side, because `ensureDigestAlarm` waits for the send lock, which can be held for a long time
  // while a review is published.
  await runJobs([paintBadge, announceChangeToTabs, dismissStaleAlerts, ...ENSURE_JOBS, catchUpWithSettings]);
}

async function catchUpWithSettings(): Promise<void> {
  await runJobs([scanIfUncovered]);
  await runJobs([runBacklogIfChanged, checkPushesIfChanged, askIfChanged]);
}

export default defineBackground(() => {
  startLog('worker');
  hideLogFromPages();
  afterEachScan(finaliseAndAnnounce);
  afterEachScan(settleReplies);
  afterEachScan(warnOfExpiry);
  afterEachScan(runBacklog);
  afterEachScan(checkPushes);

  // Listeners are added before any `await`, or the event that woke the worker would be lost.
  browser.alarms.onAlarm.addListener(({ name }) => name === SCAN_ALARM && scanOnSchedule());
  browser.alarms.onAlarm.addListener(({ name }) => (name === RESUME_ALARM || name === RETRY_ALARM) && scanNow());
  browser.alarms.onAlarm.addListener(({ name }) => name === RESUME_FINALISING_ALARM && resumeFinalising());
  browser.alarms.onAlarm.addListener(({ name }) => name === RESUME_REPLIES_ALARM && resumeReplies());
  browser.alarms.onAlarm.addListener(({ name }) => name === DIGEST_ALARM && scanWhenIdle());
  browser.alarms.onAlarm.addListener(({ name }) => name === SNOOZE_ALARM && refreshViews().then(ensureSnoozeAlarm));
  browser.notifications.onClicked.addListener(openAlert);
  browser.runtime.onStartup.addListener(scanOnSchedule);
  browser.runtime.onInstalled.addListener(async () => {
    if ((await readAccounts()).length) await scanNow();
    else await browser.runtime.openOptionsPage();
  });
  for (const event of [browser.permissions.onAdded, browser.permissions.onRemoved]) {
    event.addListener(() => ensureContentScripts().then(() => scanWhenIdle()));
  }

  serveMessages({
    extension: [
      messageHandler(MinorChangeMessage, onMinorChange),
      messageHandler('changed', onStoreChanged),
      messageHandler('scan', () => scanNow({ everything: true })),
      messageHandler('send-digest', finaliseAndSendDigest),
      messageHandler('retry-second-opinion', retrySecondOpinions),
      messageHandler(SendReplyMessage, ({ request }) => sendReply(request)),
      messageHandler(CheckScopesMessage, ({ site }) => checkWriteScopes(site)),
      messageHandler(CheckAgainMessage, ({ site, url }) => checkAgain(site, url)),
      messageHandler(NudgeMessage, (order) => sendManualNudge(order).finally(paintBadge)),
    ],
    pullPage: (message, sender) => answerPullPage(message, sender, PULL_TOOLS),
    parsePullAddress,
  });

  // Not every browser keeps the badge, the alarms and the content scripts through a restart or an update.
  void runJobs([paintBadge, ...ENSURE_JOBS, resumeScan, resumeFinalising, resumeReplies]);
});
