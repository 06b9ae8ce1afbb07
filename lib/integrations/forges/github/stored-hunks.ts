// Every reply repeats its thread's hunk, and asking for the first comment's alone would double a query's points. So
// hunks, which never change, are asked for only if a conversation may have a thread whose hunk is not stored.

import type { PullRef, PullRequest } from '@/lib/core/types/conversation';

export function needsHunks({ revision }: PullRef, stored: PullRequest | undefined): boolean {
  return (
    !stored ||
    !revision ||
    stored.revision?.mark !== revision.mark ||
    stored.threads.some(({ resolved, position, hunk }) => !resolved && position && !hunk)
  );
}

/** Gives each unresolved thread that was read without its hunk the stored one. */
export function withStoredHunks(pull: PullRequest, stored: PullRequest | undefined): PullRequest {
  const storedHunks = new Map(stored?.threads.map(({ id, hunk }) => [id, hunk]));
  const threads = pull.threads.map((thread) => {
    const hunk = thread.id && !thread.resolved && !thread.hunk && storedHunks.get(thread.id);
    return hunk ? { ...thread, hunk } : thread;
  });
  return { ...pull, threads };
}
