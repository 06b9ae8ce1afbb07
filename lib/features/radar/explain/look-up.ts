import type { PullRequest } from '@/lib/core/types/conversation';
import type { FetchError } from '@/lib/core/types/problem';
import { classifierFor } from '@/lib/features/radar/encoder/classifier';
import { judge } from '@/lib/features/radar/engine/judge';
import { contextWithHabitsOn } from '@/lib/features/radar/report/habits';
import { findStoredPull } from '@/lib/features/radar/report/scope';
import { judgePull } from '@/lib/features/radar/scan/judging';
import { secondOpinionFor } from '@/lib/features/radar/second-opinion/look-up';
import type { JudgedPull, Snapshot } from '@/lib/features/radar/types';
import { toProblem } from '@/lib/integrations/forges/failure';
import { readConversation } from '@/lib/integrations/forges/sync/conversation-store';
import { coverageOf } from '@/lib/integrations/forges/sync/scope';
import { parsePullAddress } from '@/lib/integrations/forges/urls';
import { explainComments, findLinkedComment } from './explain';
import { testCaseOf } from './test-case';
import type { Lookup } from './types';

/** Matches a link that ends in a comment's id, such as `#issuecomment-123`, `#note_123` or `discussionId=123`. */
const COMMENT_LINK = /(?:#\D*|discussionId=)\d+$/i;

type FetchResult = { state: 'open'; pull: PullRequest; readAt: number } | FetchError;

/**
 * The last fetch is cached, since the page renders at every change in the store and must not ask the forge each time.
 */
let lastFetch: { pullKey: string; scanKey: string; result?: FetchResult } | undefined;

/** Explains a stored pull request, or else fetches it from the forge and calls `refresh` when it has arrived. */
export async function lookUpExplanations(link: string, snapshot: Snapshot, refresh: () => void): Promise<Lookup> {
  const address = parsePullAddress(link);
  if (!address) return { state: link ? 'notALink' : 'choose' };
  const stored = findStoredPull(address, snapshot);
  // A pull request that was only opened in a tab is not tracked, so its stored copy may be stale.
  const conversation = stored?.tracked && (await readConversation(stored));
  if (stored && conversation) return toLookup(link, stored, conversation, snapshot);

  // The pull request is fetched again after each scan, and after a change of accounts or scope.
  const scanKey = `${snapshot.scan?.finished?.at} ${coverageOf(snapshot)}`;
  if (lastFetch?.pullKey !== address.key || lastFetch.scanKey !== scanKey) {
    // The previous result for the same pull request stays on screen until the new one arrives.
    const pending = { ...(lastFetch?.pullKey === address.key && lastFetch), pullKey: address.key, scanKey };
    lastFetch = pending;
    void fetchFromForge(link)
      .catch(
        (error: unknown): FetchResult => ({
          state: 'unread',
          problem: toProblem(error, address.repositoryUrl, { kind: 'pull-request', name: link }),
        }),
      )
      .then((result) => {
        pending.result = result;
        refresh();
      });
  }
  const { result } = lastFetch;
  if (result?.state !== 'open') return result ?? { state: 'reading' };
  const { judged } = await judgePull(result.pull, snapshot, {
    readAt: result.readAt,
    tracked: false,
    previous: undefined,
  });
  return toLookup(link, judged, result.pull, snapshot);
}

async function fetchFromForge(link: string): Promise<FetchResult> {
  const { fetchOpenPull } = await import('@/lib/integrations/forges/open-pull');
  const fetched = await fetchOpenPull(link);
  return fetched.state === 'open' ? { state: 'open', pull: fetched.pull, readAt: Date.now() } : fetched;
}

async function toLookup(
  link: string,
  pull: JudgedPull,
  conversation: PullRequest,
  snapshot: Snapshot,
): Promise<Lookup> {
  const context = contextWithHabitsOn(pull.repository.host, snapshot);
  const classifier = await classifierFor(conversation);
  // Only what the list rests on counts, since the encoder never reads what a rule has closed.
  judge(conversation, context, classifier, { openOnly: true });
  const isProvisional = classifier.unread.size > 0;
  const secondOpinion = await secondOpinionFor(conversation, snapshot.settings);
  // While the encoder reads, the list holds on to its earlier requests, which judging again would not give.
  const listed = pull.provisional && pull.verdict.requests;
  const explanations = explainComments(conversation, context, classifier, secondOpinion?.answer, listed);
  // `evaluate` has no second opinion, so a test case holds the engine's own verdict.
  const testCase = (): string =>
    testCaseOf(conversation, explainComments(conversation, context, classifier), context.viewer, context.people);
  const linkedCommentId = findLinkedComment(link, explanations)?.id;
  const isCommentMissing = !linkedCommentId && COMMENT_LINK.test(link);
  return { state: 'explained', pull, explanations, linkedCommentId, isCommentMissing, isProvisional, testCase };
}
