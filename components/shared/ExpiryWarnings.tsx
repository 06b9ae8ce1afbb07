import type { VNode } from 'preact';
import type { Snapshot } from '../../lib/model/records';

/** At the top of the popup and the inbox. */
export function ExpiryWarnings(_props: { snapshot: Snapshot; openSettings(): void }): VNode | null {
  return null;
}
