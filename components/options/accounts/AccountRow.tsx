import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { OptionsActions } from '@/components/options/actions';
import { SETTINGS } from '@/components/options/strings';
import { ConfirmButton } from '@/components/ui/Confirm';
import { LinkButton } from '@/components/ui/LinkButton';
import { useLatestAsync } from '@/components/ui/use-async';
import { isReplaceTokenHash, SECTION_HASHES } from '@/lib/core/page-links';
import { formatDay } from '@/lib/core/text/times';
import type { Account } from '@/lib/core/types/account';
import type { Problem } from '@/lib/core/types/problem';
import type { Snapshot } from '@/lib/features/radar/types';
import { needsUserAction, problemInLastScan } from '@/lib/integrations/forges/accounts/account-state';
import { ACCOUNT_CHECK } from '@/lib/integrations/forges/accounts/check-strings';
import type { CheckLine } from '@/lib/integrations/forges/accounts/check-types';
import { expiringTokens, expiryOf } from '@/lib/integrations/forges/accounts/expiry';
import { siteName } from '@/lib/integrations/forges/common/urls';
import { FORGE_SETUP, FORGES } from '@/lib/integrations/forges/descriptions';
import { describeProblem } from '@/lib/integrations/forges/problem-strings';
import { AccountCheck } from './AccountCheck';
import { ExpiryField } from './ExpiryField';
import { SignInForm } from './SignInForm';

const TEXT = SETTINGS.account;

function describeToken(account: Account, now: number): string {
  if (account.browserSignIn) return TEXT.usesBrowser;
  const token = TEXT.token(account.organisation);
  const expiry = expiryOf(account);
  // An expiry date that the user typed has no hour, so `expiringTokens` includes the token for the whole of that day.
  const isValid = expiry !== null && (expiry > now || expiringTokens([account], now).length > 0);
  if (expiry !== null) return (isValid ? TEXT.expires : TEXT.expired)(token, formatDay(expiry, now));
  return FORGE_SETUP[account.forge].expiryNotReported ?? TEXT.noExpiry(token);
}

/** `problem` is null if the account works, and undefined while it is being checked. */
function describeState({ paused }: Account, problem: Problem | null | undefined): string {
  if (paused) return TEXT.pausedAs;
  if (problem) return needsUserAction(problem) ? TEXT.rejectedAs : TEXT.unreachableAs;
  return problem === null ? TEXT.connectedAs : TEXT.checkingAs;
}

interface Props {
  account: Account;
  snapshot: Snapshot;
  actions: OptionsActions;
  /** A first run has nothing to pause, and nothing to check while the account works. */
  isFirstRun?: boolean;
}

export function AccountRow({ account, snapshot, actions, isFirstRun }: Props): VNode {
  const scanProblem = problemInLastScan(account, snapshot, Date.now());
  const version = `${account.connectedAt} ${snapshot.scan?.finished?.at}`;
  // If the last scan does not tell whether this account works, the account is checked directly.
  const checkProblem = useLatestAsync(
    async () => (scanProblem === 'unknown' ? actions.checkAccount(account) : undefined),
    scanProblem === 'unknown' && version,
  );
  // A sign-in that failed in "Check this account" is newer than both, until the next scan or token.
  const [failedSignIn, setFailedSignIn] = useState<{ version: string; problem?: Problem }>();
  const earlierProblem = scanProblem === 'unknown' ? checkProblem : scanProblem;
  const problem = (failedSignIn?.version === version && failedSignIn.problem) || earlierProblem;
  const [checkCount, setCheckCount] = useState(0);
  const isForReplying = isReplaceTokenHash(location.hash, account.id);
  const [isReplacing, setIsReplacing] = useState(isForReplying);
  function close(): void {
    // With the link's address, a reload would open the form again.
    if (isForReplying) history.replaceState(null, '', SECTION_HASHES.accounts);
    setIsReplacing(false);
  }
  if (isReplacing)
    return (
      <SignInForm replaces={account} isForReplying={isForReplying} actions={actions} onDone={close} onCancel={close} />
    );

  async function checkFully(): Promise<CheckLine[]> {
    const lines = await actions.checkAccountFully(account, snapshot);
    const failed = lines.find(({ step, problem }) => problem && (step === 'host' || step === 'identity'));
    setFailedSignIn({ version, problem: failed?.problem });
    return lines;
  }

  const problemText = problem && describeProblem(problem, Date.now());
  const isLastOnSite = !snapshot.accounts.some(({ id, site }) => site === account.site && id !== account.id);
  const needsExpiryField =
    !account.browserSignIn && account.expiresAt === null && !FORGES[account.forge].reportsTokenExpiry;
  return (
    <div class="row compact">
      <p class="grow">
        {describeState(account, problem)} <strong>{TEXT.userName(account.user)}</strong>
        {problemText ? (
          <span class="hint failing">
            {problemText.cause} {problemText.fix}
          </span>
        ) : (
          <span class="hint">{describeToken(account, Date.now())}</span>
        )}
      </p>
      <div class="row account-actions">
        {(!isFirstRun || problem) && (
          <LinkButton onClick={() => setCheckCount(checkCount + 1)}>{ACCOUNT_CHECK.start}</LinkButton>
        )}
        <LinkButton onClick={() => setIsReplacing(true)}>
          {account.browserSignIn ? TEXT.changeSignIn : TEXT.replaceToken}
        </LinkButton>
        {(!isFirstRun || account.paused) && (
          <LinkButton onClick={() => actions.setPaused(account, !account.paused)}>
            {account.paused ? TEXT.resume : TEXT.pause}
          </LinkButton>
        )}
        <ConfirmButton
          question={TEXT.disconnectQuestion(account.user, siteName(account.site), isLastOnSite)}
          onConfirm={() => actions.signOut(account)}
        >
          {TEXT.disconnect}
        </ConfirmButton>
      </div>
      {needsExpiryField && <ExpiryField key={account.connectedAt} account={account} save={actions.setExpiry} />}
      {checkCount > 0 && (
        <AccountCheck account={account} runCount={checkCount} check={checkFully} close={() => setCheckCount(0)} />
      )}
    </div>
  );
}
