// The rules for "older" pull requests, those opened before the window of the last `settings.windowDays` days. A request
// on one may still count, which puts it on the badge, and may still be due, which puts it in the digest.

import type { Instant } from '@/lib/core/types/conversation';
import { pullKey } from '@/lib/core/utils/keys';
import type { FeedbackRequest } from '@/lib/features/radar/engine/types';
import type { CountStatus, FinalVerdict, JudgedPull, RequestCounting, Snapshot } from '@/lib/features/radar/types';
import { forgeTime, windowStart } from '@/lib/integrations/forges/sync/scope';
import { windowPositionOf } from './scope';
import { watchedSince } from './watched-since';

/**
 * Says for each awaiting request of a pull request whether it counts and whether it is due for the digest.
 * `saveFollowed` merges the result with earlier ones. `previous` is the last final verdict before this one.
 */
export function countingForRequests(
  pull: JudgedPull,
  previous: FinalVerdict | undefined,
  items: FeedbackRequest[],
  snapshot: Snapshot,
): RequestCounting[] {
  const { settings, scan } = snapshot;
  const isInWindow = !scan || windowPositionOf(pull, settings, scan) !== 'older';
  // A request made while its repository was watched counts even if no scan saw it in time: the browser
  // may have been closed, or the account paused.
  const wasWatched = ({ askedAt }: FeedbackRequest): boolean => askedAt >= watchedSince(pull.repository, settings);
  // An edit or a reopened thread can turn an old comment into a request. That shows as a request which the previous
  // verdict lacked, although the engine and its settings are the same.
  const hasBecomeRequest = ({ key, sourceUpdatedAt }: FeedbackRequest): boolean =>
    previous
      ? previous.judgedWith === pull.judgedWith &&
        !previous.verdict.requests.some((each) => each.key === key && !each.closure)
      : isRecent(sourceUpdatedAt, pull, snapshot);
  return items.map((item) => ({
    key: item.key,
    commentId: item.commentId,
    counts: isInWindow || isBlockingOrRecent(pull, item, snapshot) || wasWatched(item) || hasBecomeRequest(item),
    due: isInWindow || (wasWatched(item) && pull.createdAt >= (windowStart(settings, item.askedAt) ?? 0)),
  }));
}

/** Whether a time lies within the window of the latest scan. */
function isRecent(at: Instant, { repository }: JudgedPull, { settings, scan }: Snapshot): boolean {
  return !scan || at >= (windowStart(settings, forgeTime(repository, scan, scan.startedAt)) ?? 0);
}

function isBlockingOrRecent(pull: JudgedPull, { blocking, askedAt }: FeedbackRequest, snapshot: Snapshot): boolean {
  return blocking !== null || isRecent(askedAt, pull, snapshot);
}

/**
 * Returns a function that tells whether a request on an older pull request counts or is due. It returns undefined for a
 * request that is shown only under the filter "Older".
 */
export function olderStatusLookup(
  snapshot: Snapshot,
): (pull: JudgedPull, item: FeedbackRequest) => CountStatus | undefined {
  const followed = new Map(snapshot.followed.map((pull) => [pullKey(pull), pull.requests]));
  return (pull, item) => {
    if (!snapshot.settings.countOlder) return undefined;
    const recorded = followed.get(pullKey(pull)) ?? {};
    // A thread is listed by its latest request, which inherits the status of the thread's earlier requests.
    const statusesInThread = item.comments.flatMap(({ id }) => recorded[id] ?? []);
    if (statusesInThread.includes('due')) return 'due';
    return statusesInThread.length || isBlockingOrRecent(pull, item, snapshot) ? 'counted' : undefined;
  };
}
