import type { VNode } from 'preact';
import type { ScanRecord } from '../../lib/model/records';
import { plural } from '../../lib/text/report';

export function progressText(scan: ScanRecord | null): string {
  const progress = scan?.progress;
  return progress?.of
    ? `Read ${progress.read} of ${plural(progress.of, 'pull request')}…`
    : 'Looking for pull requests…';
}

export function ScanProgress({ scan }: { scan: ScanRecord | null }): VNode {
  const { read = 0, of = 0 } = scan?.progress ?? {};
  // Listing counts as a step, so that the bar is never empty.
  return <progress aria-label="Scan" value={read + 1} max={(of || 10) + 1} />;
}
