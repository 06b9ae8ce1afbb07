import type { PullRequest, Thread } from '@/lib/core/types/conversation';
import type { Problem, Result } from '@/lib/core/types/problem';
import type { ThreadCode } from '@/lib/core/types/thread-code';
import { HOUR } from '@/lib/core/utils/time';
import { readAccounts } from './accounts/store';
import { attempt } from './common/attempt';
import { type Cached, createRequestCache } from './common/request-cache';
import { activeAccounts } from './descriptions';
import { pullSubject } from './failure';
import { noAccountProblem, readUnlessPaused } from './sync/read-for-page';

export { suggestedEditOf } from './suggested-edit';

/** A file has up to `MAX_FILE_BYTES`, so the cache stays within a few tens of megabytes. */
const MAX_CACHED_RESPONSES = 40;

/** Files are never stored, so this lasts only as long as the page. */
const cache = createRequestCache(MAX_CACHED_RESPONSES, HOUR);

/**
 * The code that a thread is on. It costs no request if the hunk came with the scan, or this page has read the same
 * version of the file. Each account of the site is tried, and if all fail the first failure is returned.
 */
export async function readThreadCode(pull: PullRequest, thread: Thread): Promise<Result<ThreadCode>> {
  const { path, position, hunk } = thread;
  if (path === null || !position || hunk?.length) return { value: { path: path ?? '', lines: hunk ?? [] } };

  const { site, name, id } = pull.repository;
  let firstProblem: Problem | undefined;
  for (const account of activeAccounts(site, { accounts: await readAccounts() })) {
    const cached: Cached = (key, read) => cache(`${account.id} ${id} ${key}`, read);
    const { value, problem } = await readUnlessPaused(account, (reader) =>
      attempt(site, pullSubject(name, pull.number), () =>
        reader.readThreadCode(pull, { ...thread, path, position }, cached),
      ),
    );
    if (value?.value) return value;
    firstProblem ??= problem ?? value.problem;
  }
  return { problem: firstProblem ?? noAccountProblem(pull) };
}
