import type { Issue, TagChange } from '../model/tracker';
import { isAmong } from '../text/names';

/** For a tool that replaces the whole set. */
export function tagsAfter({ tags }: Issue, { add, remove }: TagChange): string[] {
  return [...tags.filter((tag) => !remove.includes(tag)), ...add.filter((tag) => !isAmong(tag, tags))];
}
