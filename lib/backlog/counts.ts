import { saveBookmark } from '../store/bookmarks';
import { backlogHealthOf } from './rules/health';
import { countBySeverity } from './rules/rows';
import type { BacklogState } from './state';

/** Leaves the popup its counts, so that it need not load the backlog. */
export function keepCounts({ snapshot, rows, now }: BacklogState): Promise<void> {
  return saveBookmark('backlog-counts', {
    ...countBySeverity(rows),
    complete: backlogHealthOf(snapshot, now).complete,
  });
}
