import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { OptionsActions } from '@/components/options/actions';
import { FinishRestoring } from '@/components/options/data/FinishRestoring';
import type { OptionsState } from '@/components/options/props';
import { SETTINGS } from '@/components/options/strings';
import { Panel } from '@/components/ui/Panel';
import type { Account } from '@/lib/core/types/account';
import { distinctBy } from '@/lib/core/utils/distinct';
import { PendingRepositories } from './PendingRepositories';
import { SignInForm } from './SignInForm';
import { SitePanel } from './SitePanel';

type Props = Pick<OptionsState, 'snapshot' | 'restoreSteps'> & { actions: OptionsActions };

/** The settings' first section: a panel for each site, and the form that adds an account. */
export function Accounts({ snapshot, restoreSteps, actions }: Props): VNode {
  const [isAdding, setIsAdding] = useState(false);
  // The site that was just connected, whose panel is scrolled into view.
  const [newSite, setNewSite] = useState('');
  const { accounts, settings } = snapshot;
  const hasOrRestoresAccounts = accounts.length > 0 || Boolean(restoreSteps?.accounts.length);
  const closeForm = (): void => setIsAdding(false);
  const openForm = (): void => {
    setIsAdding(true);
    setNewSite('');
  };
  const onConnected = ({ site }: Account): void => {
    closeForm();
    setNewSite(site);
  };
  return (
    <>
      {restoreSteps && <FinishRestoring steps={restoreSteps} actions={actions} />}
      {distinctBy(accounts, ({ site }) => site).map((site) => (
        <SitePanel
          key={site.site}
          site={site}
          snapshot={snapshot}
          actions={actions}
          isRevealed={site.site === newSite}
        />
      ))}
      {isAdding || !hasOrRestoresAccounts ? (
        <Panel title={accounts.length ? SETTINGS.addAccount : SETTINGS.connectAccount}>
          <SignInForm actions={actions} onDone={onConnected} onCancel={hasOrRestoresAccounts ? closeForm : undefined} />
        </Panel>
      ) : (
        <button type="button" class="add" onClick={openForm}>
          + {SETTINGS.addAccount}
        </button>
      )}
      {settings.pendingRepositories.length > 0 && <PendingRepositories snapshot={snapshot} actions={actions} />}
    </>
  );
}
