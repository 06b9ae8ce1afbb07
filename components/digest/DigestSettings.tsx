import type { VNode } from 'preact';
import type { Snapshot } from '../../lib/model/records';

export type ChannelActions = Record<string, never>;

/** The settings page's panels for channels and the schedule. */
export function DigestSettings(_props: { snapshot: Snapshot; actions: ChannelActions }): VNode | null {
  return null;
}
