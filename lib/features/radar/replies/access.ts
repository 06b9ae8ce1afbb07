// What the accounts' tokens may write, as far as the forges tell.
import { logError } from '@/lib/core/log/log';
import { announceChange } from '@/lib/core/messaging/send';
import type { SendOutcome } from '@/lib/core/outbox/outcome';
import type { Repository } from '@/lib/core/types/conversation';
import { refused } from '@/lib/integrations/channels/service';
import { readAccounts, updateAccount } from '@/lib/integrations/forges/accounts/store';
import { activeAccounts } from '@/lib/integrations/forges/descriptions';
import { ForgeFailure } from '@/lib/integrations/forges/failure';
import type { Writer } from '@/lib/integrations/forges/types';
import { hasWriteScope, writeAs } from '@/lib/integrations/forges/write-comment';
import { accountsFor, type WriteAction } from './accounts';

/** Asks once for each of the site's tokens. After a failure, the next reply box asks again. */
export function checkWriteScopes(site: string): Promise<void> {
  return navigator.locks.request(`write-scopes ${site}`, async () => {
    const accounts = activeAccounts(site, { accounts: await readAccounts() });
    for (const account of accounts.filter((each) => each.hasWriteScope === undefined)) {
      try {
        await updateAccount(account, { hasWriteScope: await hasWriteScope(account) });
        announceChange();
      } catch (error) {
        if (!(error instanceof ForgeFailure)) logError(error);
      }
    }
  });
}

/** A token's permissions can be changed without replacing it. */
export async function forgetWriteAccess(site: string): Promise<void> {
  for (const account of activeAccounts(site, { accounts: await readAccounts() }))
    await updateAccount(account, { hasWriteScope: undefined, writeRefusals: undefined });
}

/** Tries the user's tokens until one is allowed to write, and remembers how each fared. */
export async function writeAsUser(
  action: WriteAction,
  userId: string,
  repository: Repository,
  request: (writer: Writer) => Promise<void>,
): Promise<SendOutcome> {
  for (const account of accountsFor(action, userId, repository, await readAccounts())) {
    const outcome = await writeAs(account, request);
    if (outcome.state === 'confirmed' && !account.hasWritten)
      await updateAccount(account, { hasWritten: true }).catch(logError);
    if (outcome.state !== 'refused' || outcome.cause !== 'read-only') return outcome;
    await updateAccount(account, { writeRefusals: { ...account.writeRefusals, [repository.id]: action } });
  }
  return refused('read-only');
}
