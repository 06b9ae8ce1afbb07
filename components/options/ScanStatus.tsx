import type { VNode } from 'preact';
import type { Snapshot } from '../../lib/model/records';
import { healthOf } from '../../lib/report/health';
import { buildReport } from '../../lib/report/report';
import { countLine, EMPTY } from '../../lib/report/wording';
import { Icon } from '../shared/Icon';
import { ProblemList } from '../shared/Notice';
import { progressText, ScanProgress } from '../shared/ScanProgress';

export function ScanStatus({
  snapshot,
  scanning,
  scan,
}: {
  snapshot: Snapshot;
  scanning: boolean;
  scan(): void;
}): VNode {
  const health = healthOf(snapshot, Date.now());
  const { awaiting } = buildReport(snapshot);
  const scanAgain = (
    <button type="button" class="link" onClick={scan}>
      Scan now
    </button>
  );
  return (
    <div class="scan-status" role="status">
      {scanning ? (
        <>
          <p>{progressText(snapshot.scan)}</p>
          <ScanProgress scan={snapshot.scan} />
        </>
      ) : health.state === 'complete' ? (
        <>
          <p class="readable">
            <Icon name="check" /> {awaiting.length ? `${countLine(awaiting, 'awaiting')}.` : EMPTY.awaiting}
          </p>
          <p class="hint">
            <a href="/popup.html" target="_blank" rel="noreferrer">
              Open the report
            </a>
            , or pin the radar from the browser's extensions menu to keep its badge in view.
          </p>
        </>
      ) : (
        <p>
          {health.state === 'failing' ? 'The last scan was incomplete.' : 'Waiting for a scan.'} {scanAgain}
        </p>
      )}
      {!scanning && health.state === 'failing' && <ProblemList problems={health.problems} />}
    </div>
  );
}
