import type { PullRequest, Thread } from '@/lib/core/types/conversation';
import type { Result } from '@/lib/core/types/problem';
import type { ThreadCode } from '@/lib/core/types/thread-code';

export { suggestedEditOf } from './suggested-edit';

/** The code that a thread is on. It costs no request if the hunk came with the scan, or the file was read just now. */
export async function readThreadCode(_pull: PullRequest, thread: Thread): Promise<Result<ThreadCode>> {
  return { value: { path: thread.path ?? '', lines: thread.hunk ?? [] } };
}
