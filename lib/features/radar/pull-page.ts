// Answers the content script on a pull request's page.
import browser from 'webextension-polyfill';
import { logError } from '@/lib/core/log/log';
import type { Highlights } from '@/lib/core/messaging/highlights';
import type { PullPageMessage } from '@/lib/core/messaging/schemas';
import type { PullPageSender } from '@/lib/core/messaging/sender';
import { openTab } from '@/lib/core/notifications/open-tab';
import { dashboardUrl, type PullTool } from '@/lib/core/page-links';
import { readSettings } from '@/lib/core/settings/store';
import type { PullAddress } from '@/lib/core/types/conversation';
import { announceChangeToTabs } from '@/lib/integrations/forges/pull-tabs';
import { dismissStaleAlerts } from './alerts/run';
import { logUnknownMarkup } from './diagnostics/markup';
import { withEncoderKept } from './encoder/run';
import { findStoredPull } from './report/scope';
import { finalisePull } from './scan/finalising';
import { highlightsFor, rereadPage } from './scan/opened-page';
import { refreshViews } from './scan/refresh-views';
import { readSnapshot } from './store/snapshot';

/** Acts on the message, and returns what the page should mark. `tools` are the dashboard tabs that it may link to. */
export async function answerPullPage(
  message: PullPageMessage,
  { address, tabUrl }: PullPageSender,
  tools: PullTool[],
): Promise<Highlights | undefined> {
  if (message.type === 'unknown-markup') {
    await logUnknownMarkup(address, tabUrl);
    return undefined;
  }
  if (message.type === 'reread') {
    await rereadPage(address);
    await Promise.all([refreshViews(), dismissStaleAlerts()]);
    await finalisePage(address);
  }
  if (message.type === 'open-tool' && tools.some(({ tab }) => tab === message.tab)) {
    const pull = findStoredPull(address, await readSnapshot());
    if (pull) await openTab(browser.runtime.getURL(dashboardUrl(message.tab, pull.url)));
  }
  // Only a re-read may wait for requests, since the page's other messages have to be answered at once.
  return highlightsFor(address, await toolsThatApply(address, tools, { isCacheOnly: message.type !== 'reread' }));
}

async function toolsThatApply(
  address: PullAddress,
  tools: PullTool[],
  options: { isCacheOnly: boolean },
): Promise<PullTool[]> {
  const settings = await readSettings();
  const shown = tools.filter((tool) => tool.isShownOnPullPages(settings));
  if (!shown.some(({ appliesTo }) => appliesTo)) return shown;
  const pull = findStoredPull(address, await readSnapshot());
  const applies = await Promise.all(shown.map((tool) => pull && (tool.appliesTo?.(pull, options) ?? true)));
  // A tool may have been turned on, or a commit pushed, since the page was opened. The page is told once that is known.
  for (const { appliesTo } of shown.filter((_, index) => options.isCacheOnly && !applies[index]))
    if (pull)
      appliesTo?.(pull, { isCacheOnly: false }).then(
        (doesApply) => (doesApply ? announceChangeToTabs() : undefined),
        logError,
      );
  return shown.filter((_, index) => applies[index]);
}

async function finalisePage(address: PullAddress): Promise<void> {
  const snapshot = await readSnapshot();
  const pull = findStoredPull(address, snapshot);
  if (!pull?.provisional) return;
  await withEncoderKept(() => finalisePull(pull, snapshot));
  await Promise.all([refreshViews(), dismissStaleAlerts()]);
}
