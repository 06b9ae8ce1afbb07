import { distinctBy } from '@/lib/core/utils/distinct';
import { keyPrefixOf, keyPrefixOfItem } from '@/lib/features/radar/item-keys';
import { buildReport } from '@/lib/features/radar/report/report';
import { LIST_NAMES, type ListName, listsOf } from '@/lib/features/radar/report/views';
import type { Snapshot } from '@/lib/features/radar/types';
import { currentKeyOf } from './status';
import type { Draft, Reply, ReplyTarget } from './types';

export interface Orphan extends ReplyTarget {
  draft?: Draft;
  /** Set only if it failed. */
  reply?: Reply;
}

/**
 * The drafts and failed replies that no item shows, as when somebody else has resolved their thread. Hiding an item puts
 * its draft away with it, but not a failure, since the user may believe that the reply was sent.
 */
export function orphansIn(snapshot: Snapshot): Orphan[] {
  const { drafts, replies } = snapshot;
  const failed = replies.filter(({ state }) => state === 'failed');
  const targets = distinctBy([...drafts, ...failed], ({ key }) => key);
  const prefixes = new Set(targets.map(({ key }) => keyPrefixOfItem(key)));
  const pulls = prefixes.size ? snapshot.pulls.filter((pull) => prefixes.has(keyPrefixOf(pull))) : [];
  // The replies are left out, because one that is under way takes its item from the lists only for a moment.
  const lists = listsOf(buildReport({ ...snapshot, pulls, replies: [] }, Date.now()), new Map());

  const isSending = ({ key }: ReplyTarget): boolean =>
    replies.some((each) => each.key === key && each.state === 'sending');
  const hasItemIn = (name: ListName, target: ReplyTarget): boolean =>
    lists[name].some(({ groups }) =>
      groups.some(({ pull, items }) => items.some(({ key }) => key === currentKeyOf(target, pull))),
    );
  const isShown = (target: ReplyTarget): boolean =>
    LIST_NAMES.some(
      (name) => hasItemIn(name, target) && (name !== 'hidden' || !failed.some(({ key }) => key === target.key)),
    );
  return targets
    .filter((target) => !isSending(target) && !isShown(target))
    .map(({ key, commentId, url }) => ({
      key,
      commentId,
      url,
      draft: drafts.find((each) => each.key === key),
      reply: failed.find((each) => each.key === key),
    }));
}
