import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import type { Account } from '../../lib/model/account';
import { expiring, expiryOf } from '../../lib/report/expiry';
import { SETTINGS } from '../../lib/text/settings';
import { formatDay } from '../../lib/text/times';
import { LinkButton } from '../shared/LinkButton';
import type { OptionsActions } from './actions';
import { ExpiryField } from './ExpiryField';
import { SignInForm } from './SignInForm';

const TEXT = SETTINGS.account;

function describe(account: Account, now: number): string {
  if (account.browserSignIn) return TEXT.usesBrowser;
  const token = TEXT.token(account.organisation);
  const expiry = expiryOf(account);
  const lasts = expiry !== null && (expiry > now || expiring([account], now).length > 0);
  if (expiry !== null) return (lasts ? TEXT.expires : TEXT.expired)(token, formatDay(expiry, now));
  return account.forge === 'azure-devops' ? TEXT.expiryUntold : TEXT.noExpiry(token);
}

export function AccountRow({ account, actions }: { account: Account; actions: OptionsActions }): VNode {
  const replacing = useSignal(false);
  const close = (): void => {
    replacing.value = false;
  };
  if (replacing.value) return <SignInForm replaces={account} actions={actions} onDone={close} onCancel={close} />;

  const { handle, name } = account.user;
  // Only from GitHub does silence mean that there is no end.
  const mayNeedDate = !account.browserSignIn && account.expiresAt === null && account.forge !== 'github';
  return (
    <div class="row account">
      <p class="grow">
        {account.paused ? TEXT.pausedAs : TEXT.connectedAs}{' '}
        <strong>{name === handle ? name : name ? `${name} (@${handle})` : `@${handle}`}</strong>
        <span class="hint">{describe(account, Date.now())}</span>
      </p>
      <LinkButton onClick={() => (replacing.value = true)}>
        {account.browserSignIn ? TEXT.changeSignIn : TEXT.replaceToken}
      </LinkButton>
      <LinkButton onClick={() => actions.setPaused(account, !account.paused)}>
        {account.paused ? TEXT.resume : TEXT.pause}
      </LinkButton>
      <LinkButton title={TEXT.disconnectHint} onClick={() => actions.signOut(account)}>
        {TEXT.disconnect}
      </LinkButton>
      {mayNeedDate && <ExpiryField key={account.connectedAt} account={account} save={actions.setExpiry} />}
    </div>
  );
}
