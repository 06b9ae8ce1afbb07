// Who replies, and with which token.
import type { Account } from '@/lib/core/types/account';
import type { Actor, PullRequest, Repository } from '@/lib/core/types/conversation';
import { distinctBy } from '@/lib/core/utils/distinct';
import { activeAccounts } from '@/lib/integrations/forges/descriptions';
import { peopleIn, type ReplyPlace } from './place';

export type WriteAction = 'reply' | 'resolve';

/** Matches the name or id in a mention, without the full stop that may follow it. */
const MENTIONED = /(?<=(?<!\w)@<?)[\w.-]*\w/g;

/**
 * The users that the site's accounts belong to, the one who is most involved in the comment first. Paused accounts count
 * too, or pausing one would have another user answer in its place unannounced.
 */
export function possibleAuthors(pull: PullRequest, place: ReplyPlace | undefined, accounts: Account[]): Actor[] {
  const comments = place?.thread?.comments ?? (place ? [place.comment] : []);
  const mentions: string[] = place?.comment.body.toLowerCase().match(MENTIONED) ?? [];
  const signs = [
    ({ id }: Actor) => place?.comment.author?.id === id,
    ({ id }: Actor) => comments.some(({ author }) => author?.id === id),
    ({ mention }: Actor) => mentions.includes(mention.toLowerCase()),
    ({ id }: Actor) => pull.author?.id === id,
    ({ id }: Actor) => peopleIn(pull).some((person) => person.id === id),
    () => true,
  ];
  const rankOf = (user: Actor): number => signs.findIndex((isShownBy) => isShownBy(user));
  const users = accounts
    .filter(({ site }) => site === pull.repository.site)
    .sort((a, b) => Number(a.paused) - Number(b.paused))
    .map(({ user }) => user);
  return distinctBy(users, ({ id }) => id).sort((a, b) => rankOf(a) - rankOf(b));
}

/** The user's active accounts on the repository's site, those made for its owner first. */
export function accountsOf(userId: string, repository: Repository, accounts: Account[]): Account[] {
  const isForOwner = ({ organisation }: Account): number =>
    Number(organisation?.toLowerCase() === repository.name.split('/')[0]?.toLowerCase());
  return activeAccounts(repository.site, { accounts })
    .filter(({ user }) => user.id === userId)
    .sort((a, b) => isForOwner(b) - isForOwner(a));
}

/** Those of the user's accounts that are not known to lack the permission. */
export function accountsFor(
  action: WriteAction,
  userId: string,
  repository: Repository,
  accounts: Account[],
): Account[] {
  return accountsOf(userId, repository, accounts).filter(({ hasWriteScope, writeRefusals }) => {
    const refusal = writeRefusals?.[repository.id];
    return hasWriteScope !== false && refusal !== 'reply' && refusal !== action;
  });
}
