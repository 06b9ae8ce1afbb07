import type { Thread } from '@/lib/core/types/conversation';
import type { NoteNode } from './schema';

/** A push moves the position forward, together with its commits, until the thread becomes outdated. */
export function toThreadLines(position: NoteNode['position']): Pick<Thread, 'line' | 'position'> {
  // A position on an image or a whole file has no lines, and one on a removed line has no `new_line`.
  const field = position?.new_line ? 'new_line' : 'old_line';
  const endLine = position?.[field];
  if (!position || !endLine) return {};
  const { line_range: range, head_sha, base_sha, old_path, new_path } = position;
  // A range that ends elsewhere has not moved with the position.
  const rangeStart = range?.end[field] === endLine ? range.start[field] : undefined;
  const isNew = field === 'new_line';
  const commit = isNew ? head_sha : base_sha;
  return {
    line: endLine,
    position: {
      side: isNew ? 'new' : 'old',
      startLine: Math.min(rangeStart ?? endLine, endLine),
      endLine,
      ...(commit && { commit }),
      ...(!isNew && old_path && new_path && old_path !== new_path && { path: old_path }),
    },
  };
}
