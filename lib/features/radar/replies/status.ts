import type { JudgedPull, Snapshot } from '@/lib/features/radar/types';
import type { Reply, ReplyStatus } from './types';

/** Whether the verdict takes the reply into account. A provisional verdict keeps the requests of the last final one. */
export function isJudgedSince(pull: JudgedPull, { at }: Reply): boolean {
  return ((pull.provisional ? pull.lastFinal : pull)?.readAt ?? 0) >= at;
}

/**
 * Says how the reply to an item stands. `sent` lasts only until the pull request has been judged again, so that the
 * engine decides whether the reply has answered anything.
 */
export function replyStatusLookup({
  drafts,
  replies,
}: Pick<Snapshot, 'drafts' | 'replies'>): (pull: JudgedPull, key: string) => ReplyStatus | undefined {
  const draftKeys = new Set(drafts.map(({ key }) => key));
  const repliesByKey = new Map(replies.map((reply) => [reply.key, reply]));
  return (pull, key) => {
    const reply = repliesByKey.get(key);
    if (reply && (reply.state !== 'sent' || !isJudgedSince(pull, reply))) return reply.state;
    return draftKeys.has(key) ? 'draft' : undefined;
  };
}
