import type * as v from 'valibot';
import type { PullRef, PullRequest } from '@/lib/core/types/conversation';
import { attempt } from '@/lib/integrations/forges/common/attempt';
import { checkCommentCount, enforceLimits } from '@/lib/integrations/forges/common/limits';
import { ForgeFailure, failedWith, pullSubject } from '@/lib/integrations/forges/failure';
import type { Batch, Reader, ReadStoredPull } from '@/lib/integrations/forges/types';
import { inBatches } from './batches';
import type { Client, Path, QueryResponse } from './client';
import { toPullRef, toPullRequest, toRepository } from './mapping';
import { approvalCount, needsMergeState, needsRules, rulesReader, toMergeGate } from './merge-gate';
import { mergeStateAt, mergeStateVariables, readMergeStates } from './merge-states';
import { readPages } from './paging';
import { isPlaceholderOrBot } from './people';
import { CONVERSATION_AT, conversations, type List, MORE_OF_THREAD, nextPageQuery } from './queries';
import {
  type ActorNode,
  CommentNode,
  ConversationNode,
  EventNode,
  MergeStateNode,
  type Page,
  ReviewNode,
  ReviewRequestNode,
  ThreadNode,
} from './schema';
import { needsHunks, withStoredHunks } from './stored-hunks';

/** The most pull requests in one query. GitHub ends a query after ten seconds. */
const BATCH_SIZE = 20;
/** Each thread that is asked for costs points, whether it exists or not. Further threads come by paging. */
const MAX_THREADS_PER_QUERY = 30;
/** A query asks for this many more threads than the stored conversations have. */
const ROOM_FOR_NEW_THREADS = 3;
/**
 * These fields can fail in an otherwise complete response, as some do for a token with few permissions. They hold no
 * feedback.
 */
const OPTIONAL_FIELDS = [
  'baseRef',
  'headRef',
  'labels',
  'mergeable',
  'mergeStateStatus',
  'originalCommit',
  'reviewDecision',
  'reviewRequests',
  'statusCheckRollup',
  'timelineItems',
  'requestedReviewer',
  'removedReviewer',
];

/**
 * Builds the pull request from a conversation that has been read. It is called first without the merge state (conflicts
 * and CI checks), to see whether that slow lookup is needed, and then with it.
 */
type PullBuilder = (merge?: MergeStateNode) => PullRequest;

export function conversationReader(client: Client): Pick<Reader, 'read' | 'readAt'> {
  const { site, user, ownUserIds = [] } = client.credential;
  const wantsMergeState = (pull?: PullRequest): boolean =>
    pull !== undefined && needsMergeState(pull, user ? [user.id, ...ownUserIds] : undefined);
  const readRules = rulesReader(client);

  /** Parses the conversation at `path`, and fetches its remaining pages. Null if the pull request is no longer open. */
  async function completeConversation(
    response: QueryResponse,
    path: Path,
    known: Partial<PullRef>,
    stored?: PullRequest,
  ): Promise<PullBuilder | null> {
    const first = response.at(path, ConversationNode, OPTIONAL_FIELDS);
    // An archived repository counts as closed, since nobody can reply there. An unknown state counts as open.
    if (first.state === 'CLOSED' || first.state === 'MERGED' || first.repository?.isArchived) return null;
    // This is a lower bound on the number of comments. Each comment in a thread belongs to a review, so adding the
    // threads to the reviews could count a comment twice.
    checkCommentCount((first.comments.total ?? 0) + Math.max(first.reviews.total ?? 0, first.reviewThreads.total ?? 0));
    const ref = toPullRef(client.credential, first, known);
    if (!ref) throw new ForgeFailure({ cause: 'unreadable' });
    const node = await withEveryPage(client, { ...first, id: ref.id }, needsHunks(ref, stored));
    const rules = needsRules(node) || approvalCount(node) ? await readRules(response, [...path, 'baseRef']) : null;
    const pull = enforceLimits(withStoredHunks(toPullRequest(ref, node, rules), stored));
    return (merge) => (merge ? { ...pull, gate: toMergeGate(node, rules, merge) } : pull);
  }

  /**
   * Queries a batch of conversations. The same query asks for the merge state of those that needed it last time, which
   * saves a request in most scans. Those pull requests are returned as `withMergeState`.
   */
  async function request(
    batch: PullRef[],
    readStored?: ReadStoredPull,
  ): Promise<{ response: QueryResponse; withMergeState: PullRef[]; storedPulls: (PullRequest | undefined)[] }> {
    const storedPulls = await Promise.all(batch.map((ref) => readStored?.(ref)));
    const maxThreads = Math.max(...storedPulls.map((pull) => pull?.threads.length ?? MAX_THREADS_PER_QUERY));
    const variables = {
      ids: batch.map(({ id }) => id),
      threads: Math.min(MAX_THREADS_PER_QUERY, maxThreads + ROOM_FOR_NEW_THREADS),
    };
    const withHunks = batch.some((ref, index) => needsHunks(ref, storedPulls[index]));
    const send = async (withMergeState: PullRef[]) => ({
      response: await client.query(conversations(withMergeState.length, withHunks), {
        ...variables,
        ...mergeStateVariables(withMergeState),
      }),
      withMergeState,
      storedPulls,
    });
    const neededLastTime = batch.filter((_ref, index) => wantsMergeState(storedPulls[index]));
    // If a single pull request times out, its merge state may be the cause, so it is requested again without that.
    const canRetry = batch.length === 1 && neededLastTime.length === 1;
    return send(neededLastTime).catch((error: unknown) =>
      canRetry && failedWith(error, 'timed-out') ? send([]) : Promise.reject(error),
    );
  }

  return {
    async *read(pulls, readStored) {
      const sizer = client.batchSizer('conversations', BATCH_SIZE);
      for await (const { batch, response } of inBatches(pulls, sizer, (refs) => request(refs, readStored))) {
        const finished = [];
        const newlyNeeded: PullRef[] = [];
        for (const [index, ref] of batch.entries()) {
          const result = await attempt(site, pullSubject(ref.repository.name, ref.number), () =>
            completeConversation(response().response, ['nodes', index], ref, response().storedPulls[index]),
          );
          const isNeeded = wantsMergeState(result.value?.());
          const mergeIndex = isNeeded ? response().withMergeState.indexOf(ref) : -1;
          if (isNeeded && mergeIndex < 0) newlyNeeded.push(ref);
          // The query returns the merge states under the aliases `m0`, `m1`…
          const merge = mergeIndex < 0 ? undefined : await mergeStateAt(() => response().response, [`m${mergeIndex}`]);
          finished.push({ ref, result, merge });
        }
        const laterMergeStates = await readMergeStates(client, newlyNeeded);
        yield finished.map(({ ref, result: { value: buildPull, problem }, merge }): Batch[number] => ({
          ref,
          reading: problem ? { problem } : { value: buildPull?.(merge ?? laterMergeStates.get(ref.id)) ?? null },
        }));
      }
    },

    readAt({ repositoryUrl, number }) {
      const nameWithOwner = repositoryUrl.slice(site.length + 1);
      const [owner, name] = nameWithOwner.split('/');
      // This stands in for the repository, with its name as its id, in case the response lacks the real one.
      const repository = toRepository(client.credential, { id: nameWithOwner, nameWithOwner, isArchived: false });
      return attempt(site, pullSubject(nameWithOwner, number), async () => {
        // The user is waiting for this pull request, so its merge state is asked for in the same request.
        const response = await client.query(CONVERSATION_AT, { owner, name, number, threads: MAX_THREADS_PER_QUERY });
        const path = ['repository', 'pullRequest'];
        const buildPull = await completeConversation(response, path, { number, repository });
        if (!buildPull) return null;
        const merge = () => response.at(path, MergeStateNode, OPTIONAL_FIELDS);
        return buildPull(wantsMergeState(buildPull()) ? merge() : undefined);
      });
    },
  };
}

/** Fetches the remaining pages of every list in a conversation, since the answer to a question may be on any page. */
async function withEveryPage(client: Client, pull: ConversationNode, withHunks: boolean): Promise<ConversationNode> {
  const readAll = <T>(list: List, first: Page<T>, node: v.GenericSchema<unknown, NoInfer<T>>) =>
    readPages(client, first, {
      query: nextPageQuery(list, withHunks),
      id: pull.id,
      node,
      optionalFields: OPTIONAL_FIELDS,
    });

  const threads = [];
  for (const thread of (await readAll('reviewThreads', pull.reviewThreads, ThreadNode)).nodes) {
    const comments = await readPages<CommentNode>(client, thread.comments, {
      query: MORE_OF_THREAD,
      id: thread.id,
      node: CommentNode,
    });
    threads.push({ ...thread, comments });
  }
  const withoutBots = <T extends { requestedReviewer?: ActorNode | null }>({ nodes }: Page<T>): Page<T> => ({
    nodes: nodes.filter(({ requestedReviewer }) => !isPlaceholderOrBot(requestedReviewer)),
    next: null,
  });
  return {
    ...pull,
    reviewThreads: { nodes: threads, next: null },
    comments: await readAll('comments', pull.comments, CommentNode),
    reviews: await readAll('reviews', pull.reviews, ReviewNode),
    reviewRequests: withoutBots(await readAll('reviewRequests', pull.reviewRequests, ReviewRequestNode)),
    timelineItems: withoutBots(await readAll('timelineItems', pull.timelineItems, EventNode)),
  };
}
