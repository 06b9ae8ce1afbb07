import browser from 'webextension-polyfill';
import { defineBackground } from 'wxt/utils/define-background';
import { serveMessages } from '../lib/messages/receive';
import { highlightsFor, rereadPage } from '../lib/scan/opened-page';
import { paintBadge, publish } from '../lib/scan/publish';
import { keepAlarm, SCAN_ALARM, scanIfUncovered, scanNow } from '../lib/scan/schedule';
import { readAccounts } from '../lib/store/accounts';

export default defineBackground(() => {
  // Listeners are added before any `await`, or the event that woke the worker would be lost.
  browser.alarms.onAlarm.addListener(({ name }) => name === SCAN_ALARM && scanNow());
  browser.runtime.onStartup.addListener(() => scanNow());
  browser.runtime.onInstalled.addListener(async () => {
    if ((await readAccounts()).length) await scanNow();
    else await browser.runtime.openOptionsPage();
  });

  serveMessages({
    extension: {
      scan: () => scanNow({ everything: true }),
      async changed() {
        await Promise.all([keepAlarm(), paintBadge()]);
        await scanIfUncovered();
      },
    },
    pullPage: {
      highlights: highlightsFor,
      async reread(address) {
        await rereadPage(address);
        await publish();
        return highlightsFor(address);
      },
    },
  });

  // Neither the badge nor, in every browser, the alarm outlives a restart.
  void paintBadge().then(keepAlarm);
});
