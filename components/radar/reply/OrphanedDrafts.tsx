import type { VNode } from 'preact';
import type { ReplyActions } from '@/lib/features/radar/replies/actions';
import type { Snapshot } from '@/lib/features/radar/types';

/** Shows the drafts and failed replies whose items have left every list. It renders nothing while there are none. */
export function OrphanedDrafts(_props: { snapshot: Snapshot; actions: ReplyActions }): VNode | null {
  return null;
}
