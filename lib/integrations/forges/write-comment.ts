import type { SendOutcome } from '@/lib/core/outbox/outcome';
import type { Account } from '@/lib/core/types/account';
import type { Actor, PullRef } from '@/lib/core/types/conversation';
import { CONFIRMED, refused, unanswered } from '@/lib/integrations/channels/service';
import { readCredential } from './accounts/store';
import { activeAccounts } from './descriptions';
import { ForgeFailure, failedWith } from './failure';
import type { Writer } from './types';
import { WriteRefusal } from './write-refusal';
import { openWriter } from './writers';

/**
 * Runs `request` with each active account of the site until one is allowed to write. To edit or delete, pass the
 * `existingComment`, so that only its author's account is tried.
 */
export async function writeComment(
  pull: PullRef,
  setup: { accounts: Account[] },
  existingComment: { author: Pick<Actor, 'id'> | null } | undefined,
  request: (writer: Writer) => Promise<void>,
): Promise<SendOutcome> {
  const canWrite = ({ user }: Account): boolean => !existingComment || existingComment.author?.id === user.id;
  let outcome: SendOutcome = refused('read-only');
  for (const account of activeAccounts(pull.repository.site, setup).filter(canWrite)) {
    outcome = await writeAs(account, request);
    if (outcome.state !== 'refused' || outcome.cause !== 'read-only') break;
  }
  return outcome;
}

export async function writeAs(account: Account, request: (writer: Writer) => Promise<void>): Promise<SendOutcome> {
  const credential = await readCredential(account);
  // The async wrapper turns an error that `openWriter` throws for a malformed token into a rejection.
  return (async () => request(openWriter(credential)))().then(() => CONFIRMED, outcomeOf);
}

/** Asks the forge whether the account's token has a scope for writing. Throws if that fails. */
export async function hasWriteScope(account: Account): Promise<boolean | null> {
  return openWriter(await readCredential(account)).hasWriteScope();
}

/** The pull request was read a moment ago, so a refusal or a 404 now means that the token lacks the scope to write. */
function outcomeOf(error: unknown): SendOutcome {
  if (error instanceof WriteRefusal) return refused('prohibited', error.kind);
  if (!(error instanceof ForgeFailure)) return unanswered();
  const { reason, status } = error;
  if (reason.cause === 'rate-limited') return { ...refused('rate-limited'), retryAt: reason.at };
  if (failedWith(error, 'forbidden', 'not-found', 'token-rejected', 'token-expired', 'signed-out', 'sso-required'))
    return refused('read-only');
  // A proxy's page with the status 200 does not show whether the request was passed on.
  if (reason.cause === 'proxy-page') return { state: status === 200 ? 'unknown' : 'refused', cause: 'proxy-page' };
  const code = status ? `HTTP ${status}` : undefined;
  return status && status >= 400 && status < 500 ? refused('rejected', code) : unanswered(code);
}
