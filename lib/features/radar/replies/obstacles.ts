// What is known, before anything is typed, to stand in the way of a write.
import type { Account } from '@/lib/core/types/account';
import type { PullRequest, Repository } from '@/lib/core/types/conversation';
import { activeAccounts } from '@/lib/integrations/forges/descriptions';
import { accountsFor, type WriteAction } from './accounts';
import type { ReplyPlace } from './place';
import { OBSTACLES, type ReplyProblem, TOKEN_HINTS } from './strings';

export function obstacleTo(
  action: WriteAction,
  pull: PullRequest,
  place: ReplyPlace | undefined,
  userId: string | undefined,
  accounts: Account[],
): ReplyProblem | undefined {
  const { repository, locked, hasPendingReview } = pull;
  const { forge } = repository;
  if (!userId) return OBSTACLES.noAccount;
  if (!activeAccounts(repository.site, { accounts }).some(({ user }) => user.id === userId)) return OBSTACLES.paused;
  if (!place) return OBSTACLES.deleted;
  const lacksToken = (needed: WriteAction): boolean => !accountsFor(needed, userId, repository, accounts).length;
  if (lacksToken('reply')) return OBSTACLES.readOnly(forge, 'reply');
  const { thread } = place;
  if (action === 'resolve') {
    if (thread?.canResolve === false) return OBSTACLES.prohibited(forge, action);
    return lacksToken(action) ? OBSTACLES.readOnly(forge, action) : undefined;
  }
  if (thread?.canReply === false) return locked ? OBSTACLES.locked(forge) : OBSTACLES.prohibited(forge, action);
  return thread && hasPendingReview ? OBSTACLES.pendingReview(forge) : undefined;
}

/** Says what a token needs, while the forge does not tell what the user's may do and none of them has written yet. */
export function tokenHint(repository: Repository, userId: string, accounts: Account[]): string | undefined {
  const usable = accountsFor('reply', userId, repository, accounts);
  const isUntried = ({ hasWriteScope, hasWritten, browserSignIn }: Account): boolean =>
    hasWriteScope === null && !hasWritten && !browserSignIn;
  if (!usable.length || !usable.every(isUntried)) return undefined;
  const isReadOnly = usable.every(({ isFromReadOnlyLink }) => isFromReadOnlyLink);
  return isReadOnly ? TOKEN_HINTS.readOnly : TOKEN_HINTS.needs(repository.forge);
}
