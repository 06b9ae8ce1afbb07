import type { VNode } from 'preact';
import { RADAR } from './strings';

export function FirstRun({ hasAccount, openSettings }: { hasAccount: boolean; openSettings(): void }): VNode {
  const { heading, advice, action } = RADAR.firstRun[hasAccount ? 'noScope' : 'noAccount'];
  return (
    <main class="placeholder">
      <img src="/icon/96.png" alt="" width={44} height={44} />
      <h2>{heading}</h2>
      <p class="muted">{advice}</p>
      <button type="button" class="button primary" onClick={openSettings}>
        {action}
      </button>
    </main>
  );
}
