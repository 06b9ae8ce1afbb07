import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import type { Account } from '../../lib/model/account';
import { formatDay } from '../../lib/text/times';
import { LinkButton } from '../shared/LinkButton';
import type { OptionsActions } from './actions';
import { SignInForm } from './SignInForm';

function describe({ browserSignIn, organisation, expiresAt, forge }: Account, now: number): string {
  if (browserSignIn) return "Uses this browser's sign-in.";
  const token = organisation ? `The token for ${organisation}` : 'The token';
  if (expiresAt !== null) return `${token} ${expiresAt > now ? 'expires' : 'expired'} on ${formatDay(expiresAt, now)}.`;
  return forge === 'azure-devops'
    ? 'Azure DevOps does not say when the token expires.'
    : `${token} has no expiry date.`;
}

export function AccountRow({ account, actions }: { account: Account; actions: OptionsActions }): VNode {
  const replacing = useSignal(false);
  const close = (): void => {
    replacing.value = false;
  };
  if (replacing.value) return <SignInForm replaces={account} actions={actions} onDone={close} onCancel={close} />;

  const { handle, name } = account.user;
  return (
    <div class="row account">
      <p class="grow">
        {account.paused ? 'Paused, as ' : 'Connected as '}
        <strong>{name === handle ? name : name ? `${name} (@${handle})` : `@${handle}`}</strong>
        <span class="hint">{describe(account, Date.now())}</span>
      </p>
      <LinkButton onClick={() => (replacing.value = true)}>
        {account.browserSignIn ? 'Change sign-in' : 'Replace token'}
      </LinkButton>
      <LinkButton onClick={() => actions.setPaused(account, !account.paused)}>
        {account.paused ? 'Resume' : 'Pause'}
      </LinkButton>
      <LinkButton title="Forgets the token. Your settings and history stay." onClick={() => actions.signOut(account)}>
        Disconnect
      </LinkButton>
    </div>
  );
}
