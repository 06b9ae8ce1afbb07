// Serves a pull request's page that is open in a tab: reads that pull request again, and says what to mark on it.

import type { Highlights } from '@/lib/core/messaging/highlights';
import type { PullTool } from '@/lib/core/page-links';
import type { PullAddress } from '@/lib/core/types/conversation';
import type { Problem } from '@/lib/core/types/problem';
import { findPullProblem } from '@/lib/features/radar/report/health';
import { awaitingIn } from '@/lib/features/radar/report/report';
import { findStoredPull } from '@/lib/features/radar/report/scope';
import { pausedLine, whatIsAsked } from '@/lib/features/radar/report/strings';
import { updateCache } from '@/lib/features/radar/store/cache';
import { readSnapshot } from '@/lib/features/radar/store/snapshot';
import { marksIn } from '@/lib/features/radar/triage/marks';
import { hiddenBy } from '@/lib/features/radar/triage/triage';
import type { JudgedPull, Snapshot } from '@/lib/features/radar/types';
import { siteName } from '@/lib/integrations/forges/common/urls';
import { activeAccounts } from '@/lib/integrations/forges/descriptions';
import { describeProblem } from '@/lib/integrations/forges/problem-strings';
import { readByAddress } from '@/lib/integrations/forges/sync/read-by-address';
import { judgePull } from './judging';

/** A page cannot make the worker read more often than this, however often it asks. */
const MIN_READ_INTERVAL_MS = 1500;

/**
 * The last read of each pull request, by its address's key. The map is lost when the worker stops, which at worst
 * allows one read too early and drops one warning.
 */
const lastRead = new Map<string, { at: number; problem?: Problem }>();

/** Says why the stored pull request may be out of date, or returns null if there is no reason to think so. */
function warningFor(pull: JudgedPull, address: PullAddress, snapshot: Snapshot): string | null {
  const { site } = pull.repository;
  if (!activeAccounts(site, snapshot).length) return pausedLine(siteName(site));
  const read = lastRead.get(address.key);
  const problem = (read && read.at > pull.readAt && read.problem) || findPullProblem(pull, snapshot);
  return problem ? describeProblem(problem, Date.now()).cause : null;
}

/** What the store knows of one pull request, cut down to what its page shows. */
export async function highlightsFor(address: PullAddress, tools: PullTool[]): Promise<Highlights> {
  const snapshot = await readSnapshot();
  const pull = findStoredPull(address, snapshot);
  // No warning is shown for a pull request that was never read: usually the token is not meant for its repository.
  if (!pull) return { items: [], warning: null, tools: [] };
  const decisionFor = hiddenBy(snapshot.triage, Date.now());
  return {
    items: awaitingIn({ verdict: { ...pull.verdict, requests: marksIn(snapshot.triage).requestsOn(pull) } })
      .filter((item) => !decisionFor(pull, item))
      .map((item) => ({
        comments: item.comments,
        url: item.url,
        label: whatIsAsked(item),
        words: item.words,
        blocking: item.blocking !== null,
      })),
    warning: warningFor(pull, address, snapshot),
    tools: tools.filter((tool) => tool.isShownOnPullPages(snapshot.settings)).map(({ tab, label }) => ({ tab, label })),
  };
}

/** Reads the pull request of an open page, in scope or not. Calls that arrive meanwhile share the next read. */
export async function rereadPage(address: PullAddress): Promise<void> {
  const key = address.key;
  const askedAt = Date.now();
  await navigator.locks.request(`page ${key}`, async () => {
    const lastReadAt = lastRead.get(key)?.at ?? 0;
    // A read that began while this call waited for the lock is fresh enough.
    if (lastReadAt > askedAt && lastReadAt <= Date.now()) return;
    const elapsed = Math.abs(Date.now() - lastReadAt);
    if (elapsed < MIN_READ_INTERVAL_MS)
      await new Promise((resolve) => setTimeout(resolve, MIN_READ_INTERVAL_MS - elapsed));
    const at = Date.now();
    lastRead.set(key, { at, problem: await readPage(address, at) });
  });
}

async function readPage(address: PullAddress, at: number): Promise<Problem | undefined> {
  const snapshot = await readSnapshot();
  const result = await readByAddress(address, snapshot.accounts);
  const stored = findStoredPull(address, snapshot);
  if (result?.value)
    await updateCache([await judgePull(result.value, snapshot, { readAt: at, tracked: false, previous: stored })]);
  // A null value means that the pull request has closed.
  else if (result?.value === null && stored) await updateCache([], [stored]);
  return result?.problem;
}
