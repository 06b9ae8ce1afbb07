import type { Actor, PullComment, PullRequest, Review } from '@/lib/core/types/conversation';
import { type Case, toPullRequest } from '@/tools/cases/cases';
import type { Place } from './places';
import { samplePlace } from './sample-code';

export interface Retold {
  pull: PullRequest;
  /** In the order in which they were started. A comment outside a thread starts one of its own. */
  discussions: { path: string | null; place?: Place; resolved: boolean; comments: PullComment[] }[];
  votes: (Review & { author: Actor; outcome: 'approved' | 'changes-requested' })[];
}

/**
 * A case as it would have happened on a forge that has only discussions and votes. A summary is a comment beside a vote,
 * and since nothing can be dismissed there, what was dismissed is resolved.
 */
export function retell(each: Case): Retold {
  const pull = toPullRequest(each);
  const dismissed = new Set(pull.reviews.flatMap(({ id, outcome }) => (outcome === 'dismissed' ? id : [])));
  const alone = [...pull.comments, ...pull.reviews.filter(({ body }) => body.trim())];
  const discussions = [
    ...alone.map((comment) => ({ path: null, resolved: dismissed.has(comment.id), comments: [comment] })),
    ...pull.threads.map((thread) => ({
      ...thread,
      place: thread.path && thread.comments[0] ? samplePlace(numberOf(thread.comments[0])) : undefined,
      resolved: thread.resolved || dismissed.has(thread.comments[0]?.reviewId ?? ''),
    })),
  ].sort((a, b) => (a.comments[0]?.sentAt ?? 0) - (b.comments[0]?.sentAt ?? 0));
  const isVote = (review: Review): review is Retold['votes'][number] =>
    review.author !== null && (review.outcome === 'approved' || review.outcome === 'changes-requested');
  return { pull, discussions, votes: pull.reviews.filter(isVote) };
}

/** Points links to the case's own comments at where they now are. `links` is by comment number. */
export function relink(body: string, links: Map<string, string>): string {
  return body.replace(/https:\/\/github\.com\/[^\s)]+#\D+(\d+)/g, (link, number: string) => links.get(number) ?? link);
}

export function numberOf({ id }: PullComment): string {
  return id.slice(id.indexOf('|') + 1);
}
