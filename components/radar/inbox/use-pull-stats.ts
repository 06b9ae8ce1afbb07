import { useEffect, useRef, useState } from 'preact/hooks';
import type { PullRef, PullStats } from '@/lib/core/types/conversation';
import type { Result } from '@/lib/core/types/problem';
import { MINUTE } from '@/lib/core/utils/time';

/** Only the head of a long list is looked up, as each pull request can cost several requests. */
const MAX_PULLS = 30;
const MAX_AGE_MS = 5 * MINUTE;

export interface PullStatsLookup {
  /** The size and checks that have been looked up, by the pull request's URL. */
  byUrl: ReadonlyMap<string, PullStats>;
  /** Looks up those of the pull requests that have not been lately. */
  lookUp(pulls: PullRef[]): void;
}

export function usePullStats(read: (pull: PullRef) => Promise<Result<PullStats>>): PullStatsLookup {
  const [byUrl, setByUrl] = useState<ReadonlyMap<string, PullStats>>(new Map());
  const { current: requestedAt } = useRef(new Map<string, number>());
  const [wanted, lookUp] = useState<PullRef[]>([]);

  useEffect(() => {
    // The calls are made together, since that lets them share requests.
    for (const pull of wanted.slice(0, MAX_PULLS)) {
      if (Date.now() - (requestedAt.get(pull.url) ?? 0) < MAX_AGE_MS) continue;
      requestedAt.set(pull.url, Date.now());
      // A row is of use without its size, and the scan reports whatever is wrong with an account.
      void read(pull).then(({ value }) => value && setByUrl((known) => new Map(known).set(pull.url, value)));
    }
  }, [wanted]);
  return { byUrl, lookUp };
}
