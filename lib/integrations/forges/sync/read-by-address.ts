import type { Account } from '@/lib/core/types/account';
import type { PullAddress } from '@/lib/core/types/conversation';
import { isUnder } from '@/lib/integrations/forges/common/urls';
import type { ReadResult } from '@/lib/integrations/forges/types';
import { readUnlessPaused } from './read-for-page';

/**
 * Reads a pull request with each active account of its site until one succeeds. If all fail, returns the first failure.
 * Returns undefined if the site has no active account.
 */
export async function readByAddress(
  address: PullAddress,
  accounts: Account[],
): Promise<(ReadResult & { account: Account }) | undefined> {
  const candidates = accounts.filter(
    ({ forge, site, paused }) => !paused && forge === address.forge && isUnder(address.repositoryUrl, site),
  );
  let firstFailure: (ReadResult & { account: Account }) | undefined;
  for (const account of candidates) {
    const result = { ...(await readAs(account, address)), account };
    if (!result.problem) return result;
    firstFailure ??= result;
  }
  return firstFailure;
}

async function readAs(account: Account, address: PullAddress): Promise<ReadResult> {
  const { value, problem } = await readUnlessPaused(account, (reader) => reader.readAt(address));
  return problem ? { problem } : value;
}
