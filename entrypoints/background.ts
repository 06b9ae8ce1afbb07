import browser from 'webextension-polyfill';
import { defineBackground } from 'wxt/utils/define-background';
import { keepContentScripts } from '../lib/accounts/permissions';
import { serveMessages } from '../lib/messages/receive';
import { highlightsFor, rereadPage } from '../lib/scan/opened-page';
import { paintBadge, publish } from '../lib/scan/publish';
import { keepAlarm, SCAN_ALARM, scanAfterAnyOther, scanIfUncovered, scanNow } from '../lib/scan/schedule';
import { readAccounts } from '../lib/store/accounts';

export default defineBackground(() => {
  // Listeners are added before any `await`, or the event that woke the worker would be lost.
  browser.alarms.onAlarm.addListener(({ name }) => name === SCAN_ALARM && scanNow());
  browser.runtime.onStartup.addListener(() => scanNow());
  browser.runtime.onInstalled.addListener(async () => {
    if ((await readAccounts()).length) await scanNow();
    else await browser.runtime.openOptionsPage();
  });
  for (const event of [browser.permissions.onAdded, browser.permissions.onRemoved]) {
    event.addListener(() => keepContentScripts().then(() => scanAfterAnyOther()));
  }

  serveMessages({
    extension: {
      scan: () => scanNow({ everything: true }),
      async changed() {
        await Promise.all([keepAlarm(), keepContentScripts(), paintBadge()]);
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

  // Not every browser keeps these through a restart or an update.
  void paintBadge().then(keepAlarm).then(keepContentScripts);
});
