import type * as v from 'valibot';
import type { PullRef, PullRequest } from '../../model/conversation';
import type { Reader } from '../../model/reader';
import { inBatches } from '../batches';
import { aboutPull, attempt, ifReadable } from '../failure';
import type { Client } from './client';
import { toPullRef, toPullRequest } from './mapping';
import { type BranchRules, needsRules, readBranchRules } from './merge-gate';
import { readRest } from './paging';
import { CONVERSATION_AT, CONVERSATIONS, type List, MORE_OF_THREAD, moreOf } from './queries';
import {
  CommentNode,
  ConversationNode,
  EventNode,
  type Page,
  ReviewNode,
  ReviewRequestNode,
  ThreadNode,
} from './schema';

/** GitHub gives a query ten seconds. */
const BATCH_SIZE = 15;
/** A narrow token is refused these, beside an otherwise whole answer. They hold no feedback. */
const DISPENSABLE = ['statusCheckRollup', 'requestedReviewer', 'headRef'];

export function conversationReader(client: Client): Pick<Reader, 'read' | 'readAt'> {
  const { site } = client.credential;
  const rulesByBranch = new Map<string, Promise<BranchRules | null>>();

  function rulesOf(repositoryId: string, branch: string): Promise<BranchRules | null> {
    const key = `${repositoryId} ${branch}`;
    const rules = rulesByBranch.get(key) ?? ifReadable(readBranchRules(client, repositoryId, branch));
    rulesByBranch.set(key, rules);
    return rules;
  }

  async function finish(first: ConversationNode, askedIn: { id: string; name: string }): Promise<PullRequest | null> {
    if (first.state !== 'OPEN') return null;
    const node = await withEveryPage(client, first);
    const repository = node.repository ?? { id: askedIn.id, nameWithOwner: askedIn.name };
    const ref = toPullRef(client.credential, { ...node, repository, updatedAt: node.updatedAt ?? node.createdAt });
    const rules = node.baseRefName && needsRules(node) ? await rulesOf(repository.id, node.baseRefName) : null;
    return toPullRequest(ref, node, rules);
  }

  return {
    async *read(pulls) {
      const request = (batch: PullRef[]) => client.query(CONVERSATIONS, { ids: batch.map(({ id }) => id) });
      for await (const { batch, answer } of inBatches(pulls, BATCH_SIZE, request)) {
        const readings = [];
        for (const [index, ref] of batch.entries()) {
          const reading = await attempt(site, aboutPull(ref.repository.name, ref.number), () =>
            finish(answer().at(['nodes', index], ConversationNode, DISPENSABLE), ref.repository),
          );
          readings.push({ ref, reading });
        }
        yield readings;
      }
    },

    readAt({ repositoryUrl, number }) {
      const repository = repositoryUrl.slice(site.length + 1);
      const [owner, name] = repository.split('/');
      return attempt(site, aboutPull(repository, number), async () => {
        const answer = await client.query(CONVERSATION_AT, { owner, name, number });
        const node = answer.at(['repository', 'pullRequest'], ConversationNode, DISPENSABLE);
        return finish(node, { id: repository, name: repository });
      });
    },
  };
}

/** A reply on the second page of a thread is what makes its question answered, so no list is left cut short. */
async function withEveryPage(client: Client, pull: ConversationNode): Promise<ConversationNode> {
  const whole = <S extends v.GenericSchema>(list: List, first: Page<v.InferOutput<S>>, node: S) =>
    readRest(client, first, { query: moreOf(list), id: pull.id, node, dispensable: DISPENSABLE });

  const threads = [];
  for (const thread of (await whole('reviewThreads', pull.reviewThreads, ThreadNode)).nodes) {
    const comments = await readRest(client, thread.comments, {
      query: MORE_OF_THREAD,
      id: thread.id,
      node: CommentNode,
    });
    threads.push({ ...thread, comments });
  }
  return {
    ...pull,
    reviewThreads: { nodes: threads, next: null },
    comments: await whole('comments', pull.comments, CommentNode),
    reviews: await whole('reviews', pull.reviews, ReviewNode),
    reviewRequests: await whole('reviewRequests', pull.reviewRequests, ReviewRequestNode),
    timelineItems: await whole('timelineItems', pull.timelineItems, EventNode),
  };
}
