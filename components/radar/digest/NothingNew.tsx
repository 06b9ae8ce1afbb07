import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { isReportedOnView } from '@/lib/features/radar/digest/schedule';
import { DIGEST } from '@/lib/features/radar/digest/strings';
import type { Entry } from '@/lib/features/radar/report/report';
import { emptyLine, nothingNewInWindow } from '@/lib/features/radar/report/strings';
import type { Snapshot } from '@/lib/features/radar/types';

interface Props {
  snapshot: Snapshot;
  /** What still awaits the user, though none of it is new. */
  awaiting: Entry[];
  copyForStandUp(): Promise<boolean>;
}

export function NothingNew({ snapshot, awaiting, copyForStandUp }: Props): VNode {
  const [isCopied, setCopied] = useState(false);
  return (
    <div class="message-preview digest-empty">
      <h3>{awaiting.some(({ older }) => older) ? nothingNewInWindow(snapshot) : emptyLine('new', snapshot)}</h3>
      {awaiting.length ? (
        <>
          <p class="muted">
            {DIGEST.stillAwaiting(awaiting.length)} {isReportedOnView(snapshot.settings) && DIGEST.seenIsReported}
          </p>
          <p class="digest-actions">
            <button type="button" class="button" onClick={async () => setCopied(await copyForStandUp())}>
              {DIGEST.copyForStandUp}
            </button>
          </p>
          <p class="muted" aria-live="polite">
            {isCopied && DIGEST.copiedForStandUp}
          </p>
        </>
      ) : (
        <p class="muted">{DIGEST.nothingToSend}</p>
      )}
    </div>
  );
}
