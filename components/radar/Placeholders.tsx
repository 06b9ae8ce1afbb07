import type { VNode } from 'preact';
import { Icon } from '@/components/ui/Icon';
import { LinkButton } from '@/components/ui/LinkButton';
import { type Health, isCatchingUp } from '@/lib/features/radar/report/health';
import type { RadarReport } from '@/lib/features/radar/report/report';
import {
  countLine,
  emptyLine,
  nothingNewInWindow,
  tokenReachLines,
  uncountedLines,
  type View,
} from '@/lib/features/radar/report/strings';
import type { Snapshot } from '@/lib/features/radar/types';
import { ScanProgress } from './ScanProgress';
import { RADAR } from './strings';

const TEXT = RADAR.empty;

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

interface EmptyProps {
  health: Health;
  view: View;
  snapshot: Snapshot;
  report: RadarReport;
  showAwaiting(): void;
}

/** Shown in place of an empty list. It says that nothing awaits the user only after a complete scan. */
export function EmptyReport({ health, view, snapshot, report, showAwaiting }: EmptyProps): VNode {
  // This happens only in the New view, which leaves out the requests on older pull requests.
  if (health.state === 'complete' && report.older.length) {
    return (
      <div class="placeholder">
        <h2>{nothingNewInWindow(snapshot)}</h2>
        <p class="muted">{countLine(report.older, 'awaiting')}.</p>
        <LinkButton onClick={showAwaiting}>{TEXT.showAwaiting}</LinkButton>
      </div>
    );
  }
  if (health.state === 'complete') {
    return (
      <div class="placeholder">
        <span class="placeholder-icon">
          <Icon shape="check" />
        </span>
        <h2>{emptyLine(view, snapshot)}</h2>
        {[...uncountedLines(report), ...tokenReachLines(snapshot.scan?.finished?.owners)].map((line) => (
          <p key={line} class="muted">
            {line}
          </p>
        ))}
      </div>
    );
  }
  if (health.state === 'failing' || health.state === 'reading') {
    return (
      <div class="placeholder">
        <h2>{isCatchingUp(health) ? TEXT.catchingUp : TEXT.incomplete}</h2>
        <p class="muted">{isCatchingUp(health) ? TEXT.unscannedAdvice : TEXT.incompleteAdvice}</p>
      </div>
    );
  }
  return (
    <div class="placeholder">
      <h2>{snapshot.scanning ? TEXT.scanning : TEXT.unscanned}</h2>
      <p class="muted">{TEXT.unscannedAdvice}</p>
      {snapshot.scanning && <ScanProgress scan={snapshot.scan} />}
    </div>
  );
}

export function NoMatch({ clear }: { clear(): void }): VNode {
  return (
    <div class="placeholder">
      <h2>{TEXT.filtered}</h2>
      <LinkButton onClick={clear}>{TEXT.clearFilters}</LinkButton>
    </div>
  );
}
