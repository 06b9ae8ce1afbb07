import type { VNode } from 'preact';
import { isPausing, progressText } from '@/components/radar/ScanProgress';
import { RADAR } from '@/components/radar/strings';
import { LinkButton } from '@/components/ui/LinkButton';
import { hasProvisionalVerdicts } from '@/lib/features/radar/report/health';
import type { List } from './use-list';

export function StatusBar({
  list: { snapshot, triage, actions, undo },
  showHelp,
}: {
  list: List;
  showHelp(): void;
}): VNode {
  const progress = snapshot.scanning
    ? progressText(snapshot.scan)
    : hasProvisionalVerdicts(snapshot) && `${RADAR.empty.catchingUp}…`;
  return (
    <footer>
      <span class="last-scan" hidden={triage.message !== '' || isPausing(snapshot)}>
        {RADAR.lastScan(snapshot.scan?.lastCompleteAt, Date.now())}
      </span>
      <span role="status" class={triage.message && 'message'} title={triage.message}>
        {triage.message || progress}
      </span>
      {triage.canUndo && <LinkButton onClick={undo}>{RADAR.triage.undo}</LinkButton>}
      <LinkButton onClick={() => actions.explain()}>{RADAR.whyNotListed}</LinkButton>
      <button type="button" class="key" aria-label={RADAR.keys.heading} title={RADAR.keys.heading} onClick={showHelp}>
        ?
      </button>
    </footer>
  );
}
