import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import type { Account } from '../../lib/model/account';
import type { Settings } from '../../lib/model/settings';
import { formatDay } from '../../lib/report/times';
import type { OptionsActions } from './actions';
import { Organisations } from './Organisations';
import { TokenForm } from './TokenForm';

interface Props {
  account: Account | undefined;
  settings: Settings;
  actions: OptionsActions;
}

function expiryOf({ expiresAt }: Account, now: number): string {
  if (expiresAt === null) return 'The token has no expiry date.';
  return `The token ${expiresAt > now ? 'expires' : 'expired'} on ${formatDay(expiresAt, now)}.`;
}

export function AccountPanel({ account, settings, actions }: Props): VNode {
  const replacing = useSignal(false);
  const close = (): void => {
    replacing.value = false;
  };
  if (!account || replacing.value) return <TokenForm replaces={account} signIn={actions.signIn} onClose={close} />;

  const { handle, name } = account.user;
  return (
    <>
      <div class="row">
        <p class="grow">
          Connected as <strong>{name ? `${name} (@${handle})` : `@${handle}`}</strong>
          <br />
          <span class="muted">{expiryOf(account, Date.now())}</span>
        </p>
        <button type="button" class="button" onClick={() => (replacing.value = true)}>
          Replace token
        </button>
        <button
          type="button"
          class="button"
          title="Forgets the token. Your settings and history stay."
          onClick={() => actions.signOut(account)}
        >
          Disconnect
        </button>
      </div>
      <Organisations account={account} settings={settings} actions={actions} />
    </>
  );
}
