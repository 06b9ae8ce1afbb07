import type { VNode } from 'preact';

export type DigestState = null;
export type DigestActions = Record<string, never>;

/** The dashboard's Digest tab. */
export function Digest(_props: { state: DigestState; actions: DigestActions }): VNode | null {
  return null;
}
