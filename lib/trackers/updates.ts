// Changing an issue's tags and status, on any tracker.
import type { Issue, TagChange, Tracker } from '../model/tracker';
import { isAmong } from '../text/names';
import { TrackerFailure } from './failure';

/** For a tool that replaces the whole set. */
export function tagsAfter({ tags }: Issue, { add, remove }: TagChange): string[] {
  return [...tags.filter((tag) => !remove.includes(tag)), ...add.filter((tag) => !isAmong(tag, tags))];
}

/** Writes only what is not so already, and reads it back, since a tracker can drop a change without a word. */
export async function ensureTags(tracker: Tracker, id: string, { add, remove }: TagChange): Promise<void> {
  const lacking = (tags: string[]): TagChange => ({
    add: add.filter((tag) => !isAmong(tag, tags)),
    remove: tags.filter((tag) => isAmong(tag, remove)),
  });
  const issue = await tracker.readIssue(id);
  const change = lacking(issue.tags);
  if (!change.add.length && !change.remove.length) return;
  await tracker.changeTags(issue, change);
  const [dropped] = Object.values(lacking((await tracker.readIssue(id)).tags)).flat();
  if (dropped) throw new TrackerFailure('no-tag', dropped);
}

export async function ensureStatus(tracker: Tracker, id: string, status: string): Promise<void> {
  const issue = await tracker.readIssue(id);
  if (isAmong(issue.status, [status])) return;
  await tracker.setStatus(issue, status);
  if (!isAmong((await tracker.readIssue(id)).status, [status])) throw new TrackerFailure('no-status', status);
}
