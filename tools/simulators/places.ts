// Where in a file a thread is, in the same words for every forge.
import type { Branch, Commit } from './git';

/** Lines and columns count from 1. */
export interface Place {
  /** The last line. */
  line: number;
  /** The first line of a range. */
  startLine?: number;
  /** Whether the lines are in the file before the change or after it, which is the default. */
  side?: 'old' | 'new';
  /** The span of characters, on Azure DevOps. `end` is exclusive. By default the lines are selected whole. */
  columns?: { start: number; end: number };
  /** The file's text before the change. It is put into the merge base, without a commit. */
  before?: string;
  /** The file's text after the change. It is put into the latest push, without another. */
  after?: string;
  /** On GitHub, sent in place of the hunk that the two texts give. It must end on the thread's last line. */
  hunk?: string;
}

/** A place in the versions that its thread was written on. */
export interface Anchor extends Omit<Place, 'before' | 'after'> {
  side: 'old' | 'new';
  base: Commit;
  head: Commit;
  /** The number of the push, from 1. */
  push: number;
}

export function anchorAt(branch: Branch, path: string | null, place: Place | undefined): Anchor | undefined {
  if (!place || path === null) return undefined;
  const { before, after, side = 'new', ...rest } = place;
  const { base, head, pushes } = branch;
  if (before !== undefined) base.files.set(path, before);
  if (after !== undefined) head.files.set(path, after);
  return { ...rest, side, base, head, push: pushes.length };
}
