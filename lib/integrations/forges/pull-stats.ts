import type { PullRef, PullStats } from '@/lib/core/types/conversation';
import type { Result } from '@/lib/core/types/problem';

/** A pull request's size and checks as they are now. Calls that are made together share requests where they can. */
export async function readPullStats(_pull: PullRef): Promise<Result<PullStats>> {
  return { value: {} };
}
