import { render } from 'preact';
import browser from 'webextension-polyfill';
import type { Explained } from '../../components/dashboard/Conversation';
import { Dashboard, type DashboardState } from '../../components/dashboard/Dashboard';
import { linkInHash } from '../../components/shared/explanation-link';
import { commentAt, explain } from '../../lib/explain/explain';
import { testCaseOf } from '../../lib/explain/test-case';
import { watchStore } from '../../lib/messages/live';
import type { Snapshot } from '../../lib/model/records';
import { storedAt } from '../../lib/report/scope';
import { standpointOn } from '../../lib/report/standpoint';
import { readConversation } from '../../lib/store/cache';
import { readSnapshot } from '../../lib/store/snapshot';
import { digestActions, readDigest } from './digest';
import '../../components/shared/theme.css';
import '../../components/dashboard/dashboard.css';

async function explainAt(link: string, snapshot: Snapshot): Promise<Explained | undefined> {
  const pull = storedAt(link, snapshot);
  const conversation = pull && (await readConversation(pull));
  if (!conversation) return undefined;
  const standpoint = standpointOn(pull.repository.host, snapshot);
  const explanations = explain(conversation, standpoint);
  const testCase = (): string => testCaseOf(conversation, explanations, standpoint.viewer);
  const asked = commentAt(link, explanations)?.id;
  return { pull, explanations, asked, notFound: !asked && /(?:#\D*|discussionId=)\d+$/i.test(link), testCase };
}

const { live, refresh, write } = await watchStore(async (): Promise<DashboardState> => {
  const [snapshot, link] = [await readSnapshot(), linkInHash(location.hash)];
  return {
    snapshot,
    link,
    explained: await explainAt(link, snapshot),
    digest: location.hash === '#digest' ? await readDigest(snapshot) : undefined,
  };
});

window.addEventListener('hashchange', refresh);
live.subscribe((state) =>
  render(
    <Dashboard live={state} digest={digestActions(write)} openSettings={() => browser.runtime.openOptionsPage()} />,
    document.body,
  ),
);
