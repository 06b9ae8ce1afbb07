import type { VNode } from 'preact';
import type { Snapshot } from '../../lib/model/records';
import type { Health } from '../../lib/report/health';
import { emptyLine, plural, type View } from '../../lib/text/report';
import { Icon } from '../shared/Icon';
import { ScanProgress } from '../shared/ScanProgress';

export function FirstRun({ hasAccount, openSettings }: { hasAccount: boolean; openSettings(): void }): VNode {
  return (
    <main class="placeholder">
      <img src="/icon/96.png" alt="" width={44} height={44} />
      <h2>{hasAccount ? 'Choose what to scan' : 'See who is waiting for you'}</h2>
      <p class="muted">
        {hasAccount
          ? 'Your account is connected. Pick repositories, or follow everything you are involved in.'
          : 'The radar reads pull requests on GitHub, Azure DevOps and GitLab, and lists what people have asked of you.'}
      </p>
      <button type="button" class="button primary" onClick={openSettings}>
        {hasAccount ? 'Pick repositories' : 'Connect an account'}
      </button>
    </main>
  );
}

interface EmptyProps {
  health: Health;
  view: View;
  scanning: boolean;
  snapshot: Snapshot;
  /** How many comments are under "Not sure". */
  doubts: number;
}

/** An empty list is good news only after a complete scan. */
export function EmptyReport({ health, view, scanning, snapshot, doubts }: EmptyProps): VNode {
  if (health.state === 'complete') {
    return (
      <div class="placeholder">
        <span class="clear">
          <Icon name="check" />
        </span>
        <h2>{emptyLine(view, snapshot)}</h2>
        {doubts > 0 && <p class="muted">The radar is not sure about {plural(doubts, 'comment')}, below.</p>}
      </div>
    );
  }
  if (health.state === 'failing') {
    return (
      <div class="placeholder">
        <h2>The last scan was incomplete</h2>
        <p class="muted">Somebody may be waiting for you in what could not be read.</p>
      </div>
    );
  }
  return (
    <div class="placeholder">
      <h2>{scanning ? 'Scanning…' : 'Waiting for a scan'}</h2>
      <p class="muted">Requests appear here as they are found.</p>
      {scanning && <ScanProgress scan={snapshot.scan} />}
    </div>
  );
}
