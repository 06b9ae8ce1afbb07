import { distinctBy } from '@/lib/core/utils/distinct';
import { isFollowed } from '@/lib/features/radar/report/scope';
import type { Snapshot } from '@/lib/features/radar/types';
import { currentKeyOf } from './status';
import type { Draft, Reply, ReplyTarget } from './types';

export interface Orphan extends ReplyTarget {
  draft?: Draft;
  /** Set only if it failed. */
  reply?: Reply;
}

/** The drafts and failed replies that no item shows, as when somebody else has resolved their thread. */
export function orphansIn(snapshot: Snapshot): Orphan[] {
  const { drafts, replies, pulls } = snapshot;
  const failed = replies.filter(({ state }) => state === 'failed');
  const isSending = ({ key }: ReplyTarget): boolean =>
    replies.some((each) => each.key === key && each.state === 'sending');
  const hasItem = (target: ReplyTarget): boolean =>
    pulls.some((pull) => currentKeyOf(target, pull) && isFollowed(pull, snapshot));
  return distinctBy([...drafts, ...failed], ({ key }) => key)
    .filter((target) => !isSending(target) && !hasItem(target))
    .map(({ key, commentId, url }) => ({
      key,
      commentId,
      url,
      draft: drafts.find((each) => each.key === key),
      reply: failed.find((each) => each.key === key),
    }));
}
