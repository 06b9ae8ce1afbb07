import { useEffect, useMemo, useState } from 'preact/hooks';
import { useThrowToBoundary } from '@/components/ui/ErrorBoundary';
import type { PullRequest, Thread } from '@/lib/core/types/conversation';
import type { Result } from '@/lib/core/types/problem';
import type { ThreadCode } from '@/lib/core/types/thread-code';
import type { ThreadActions } from '@/lib/features/radar/thread/actions';

/** A thread that is open for less than this was only passed on the way to another, and its code is not requested. */
const READ_DELAY_MS = 300;

export interface CodeState {
  /** Undefined while the code is being read. */
  result: Result<ThreadCode> | undefined;
  retry(): void;
}

export function useThreadCode(pull: PullRequest, thread: Thread, actions: ThreadActions): CodeState {
  const [attempt, setAttempt] = useState(0);
  const [read, setRead] = useState<{ key: string; result: Result<ThreadCode> }>();
  const throwToBoundary = useThrowToBoundary();
  // Each scan hands over a new conversation, but the code changes only with the thread's position.
  const key = JSON.stringify([pull.url, thread.path, thread.position, attempt]);
  const known = useMemo(() => actions.knownCode(pull, thread), [key]);

  useEffect(() => {
    if (known) return;
    let isCurrent = true;
    const start = (): Promise<unknown> =>
      actions.readCode(pull, thread).then(
        (result) => isCurrent && setRead({ key, result }),
        (error: unknown) => isCurrent && throwToBoundary(error),
      );
    const timer = setTimeout(start, READ_DELAY_MS);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [key]);

  const result = known ? { value: known } : read?.key === key ? read.result : undefined;
  return { result, retry: () => setAttempt(attempt + 1) };
}
