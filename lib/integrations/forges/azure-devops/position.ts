import type { Thread, ThreadPosition } from '@/lib/core/types/conversation';
import { lastLineOf } from '@/lib/integrations/forges/common/code-lines';
import type { ThreadNode } from './schema';

/** The position is the one that the thread was written on, since threads are read without an iteration to track them to. */
export function toThreadLines({
  threadContext: context,
  pullRequestThreadContext,
}: ThreadNode): Pick<Thread, 'line' | 'position'> {
  const side = context?.rightFileStart ? 'new' : 'old';
  const start = context?.rightFileStart ?? context?.leftFileStart;
  if (!start) return {};
  const givenEnd = side === 'new' ? context?.rightFileEnd : context?.leftFileEnd;
  const end = givenEnd && givenEnd.line >= start.line ? givenEnd : undefined;
  const compared = pullRequestThreadContext?.iterationContext;
  const position: ThreadPosition = {
    side,
    startLine: start.line,
    endLine: (end ?? start).line,
    // Some clients count offsets from 0, as one release of the API's reference told them to.
    ...(end?.offset && { columns: { start: Math.max(1, start.offset ?? 1), end: end.offset } }),
    ...(compared && {
      iterations: { first: compared.firstComparingIteration, second: compared.secondComparingIteration },
    }),
  };
  return { line: lastLineOf(position), position };
}
