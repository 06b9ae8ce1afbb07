import type { VNode } from 'preact';
import type { SiteProps } from '@/components/options/actions';
import { RemovedPulls } from '@/components/radar/settings/RemovedPulls';
import { Teams } from '@/components/radar/settings/Teams';
import { Panel } from '@/components/ui/Panel';
import { siteName } from '@/lib/integrations/forges/common/urls';
import { FORGES } from '@/lib/integrations/forges/descriptions';
import { AccountRow } from './AccountRow';
import { IdentityCheck } from './IdentityCheck';
import { Organisations } from './Organisations';
import { ScopeForm } from './ScopeForm';

type Props = Omit<SiteProps, 'accounts'> & { isRevealed: boolean; isFirstRun?: boolean; onChosen?(): void };

/** The panel of one server or organisation: its accounts, and what to scan there. */
export function SitePanel({ site, snapshot, actions, isRevealed, isFirstRun, onChosen }: Props): VNode {
  const accounts = snapshot.accounts.filter((account) => account.site === site.site);
  const props = { site, snapshot, actions, accounts: accounts.filter(({ paused }) => !paused) };
  return (
    <Panel title={siteName(site.site)} note={FORGES[site.forge].name} isRevealed={isRevealed}>
      <IdentityCheck {...props} />
      {accounts.map((account) => (
        <AccountRow key={account.id} account={account} snapshot={snapshot} actions={actions} isFirstRun={isFirstRun} />
      ))}
      {props.accounts.length > 0 && (
        <>
          <Organisations {...props} />
          <RemovedPulls site={site.site} snapshot={snapshot} changeSettings={actions.changeSettings} />
          <ScopeForm {...props} onChosen={onChosen} />
          <Teams site={site} snapshot={snapshot} changeSettings={actions.changeSettings} />
        </>
      )}
    </Panel>
  );
}
