import type { VNode } from 'preact';
import type { Snapshot } from '../../lib/model/records';
import { expiring } from '../../lib/report/expiry';
import { accountName } from '../../lib/report/forges';
import { SHARED } from '../../lib/text/shared';
import { formatDay } from '../../lib/text/times';
import { LinkButton } from './LinkButton';
import { Notice } from './Notice';

/** At the top of the popup and the inbox. */
export function ExpiryWarnings({ snapshot, openSettings }: { snapshot: Snapshot; openSettings(): void }): VNode | null {
  const now = Date.now();
  const tokens = expiring(snapshot.accounts, now);
  if (!tokens.length) return null;
  return (
    <div class="problems">
      {tokens.map(({ account, at }) => (
        <Notice key={account.id} title={SHARED.expiring(accountName(account), formatDay(at, now))}>
          <LinkButton onClick={openSettings}>{SHARED.replaceIt}</LinkButton>
        </Notice>
      ))}
    </div>
  );
}
