import type { VNode } from 'preact';
import { parsePullAddress } from '../../lib/addresses/forges';
import type { Snapshot } from '../../lib/model/records';
import { storedAt } from '../../lib/report/scope';
import { DEBT } from '../../lib/text/debt';
import { PullList } from '../dashboard/PullList';
import { debtHash } from '../shared/debt-link';
import { Notice } from '../shared/Notice';
import type { DebtProps } from './actions';
import { Check } from './Check';
import { Overview } from './Overview';
import './debt.css';

export function Debt({ snapshot, view, actions }: Omit<DebtProps, 'settings'> & { snapshot: Snapshot }): VNode {
  const { link } = view;
  const props = { view, actions, settings: snapshot.settings };
  const address = URL.canParse(link) ? parsePullAddress(link) : null;
  return (
    <>
      <PullList pulls={snapshot.pulls} current={storedAt(link, snapshot)} hashOf={debtHash} prompt={DEBT.search} />
      <main class="page" key={address?.key}>
        <div class="debt">
          {link && !address && <Notice title={DEBT.notALink}>{DEBT.notALinkFix}</Notice>}
          {address ? <Check {...props} /> : <Overview {...props} />}
        </div>
      </main>
    </>
  );
}
