// Finds out whether a pull request changes any code that a debt check can read, so that no other is offered one.
import pLimit from 'p-limit';
import browser from 'webextension-polyfill';
import type { PullTool } from '@/lib/core/page-links';
import type { Instant, PullRef } from '@/lib/core/types/conversation';
import { pullKey } from '@/lib/core/utils/keys';
import { isWithin, MINUTE } from '@/lib/core/utils/time';
import { readWithAccount } from '@/lib/integrations/forges/accounts/read-with-account';
import { readAccounts } from '@/lib/integrations/forges/accounts/store';
import { activeAccounts } from '@/lib/integrations/forges/descriptions';
import { activePause, backOffIfAsked } from '@/lib/integrations/forges/sync/back-off';
import { isSource } from './rules/code/file-kinds';

const RETRY_DELAY_MS = 10 * MINUTE;

/** What listing a pull request's changed files showed. It is kept in session storage, which every page shares. */
interface FileListing {
  head: PullRef['head'];
  at: Instant;
  /** Null if the files could not be listed. */
  hasSource: boolean | null;
}

/** One pull request is listed at a time, so that a screen full of rows is not a burst of requests. */
const inTurn = pLimit(1);

const storageKey = (pull: PullRef): string => `debt files ${pullKey(pull)}`;

/** Lists the changed files at most once for each head commit, and only when an offer is about to be shown. */
export const hasCheckableCode: NonNullable<PullTool['appliesTo']> = async (pull, { isCacheOnly, signal }) => {
  const cached = await readListing(pull);
  if (cached || isCacheOnly) return cached?.hasSource === true;
  const listing = await inTurn(async () => (await readListing(pull)) ?? (signal?.aborted ? undefined : list(pull)));
  return listing?.hasSource === true;
};

async function readListing(pull: PullRef): Promise<FileListing | undefined> {
  const key = storageKey(pull);
  const listing = (await browser.storage.session.get(key))[key] as FileListing | undefined;
  if (!listing || listing.head !== pull.head) return undefined;
  // Without a head commit, nothing shows that there has been a push, so such a listing expires like a failed one.
  const isLasting = listing.hasSource !== null && pull.head !== undefined;
  return isLasting || isWithin(RETRY_DELAY_MS, listing.at, Date.now()) ? listing : undefined;
}

async function list(pull: PullRef): Promise<FileListing | undefined> {
  const accounts = activeAccounts(pull.repository.site, { accounts: await readAccounts() }).filter(
    (account) => !activePause(account, Date.now()),
  );
  if (!accounts.length) return undefined;
  let hasSource: boolean | null = null;
  for (const account of accounts) {
    const { value, problem } = await readWithAccount(account, (reader) => reader.openChange(pull), {
      isForClick: false,
    });
    if (!problem) {
      hasSource = value.files.some(({ before, after }) => isSource(after ?? before ?? ''));
      break;
    }
    await backOffIfAsked(problem, account);
  }
  const listing = { head: pull.head, at: Date.now(), hasSource };
  await browser.storage.session.set({ [storageKey(pull)]: listing });
  return listing;
}
