import type { PullRef } from '@/lib/core/types/conversation';
import type { ThreadCode } from '@/lib/core/types/thread-code';
import { codeInFile, type FileLines, ifPathExists, toFileLines } from '@/lib/integrations/forges/common/code-lines';
import type { Cached } from '@/lib/integrations/forges/common/request-cache';
import { ForgeFailure } from '@/lib/integrations/forges/failure';
import type { ThreadOnLines } from '@/lib/integrations/forges/types';
import { readItem, readIterations, repositoryPathOf } from './change';
import type { Client } from './client';
import type { IterationNode } from './schema';

export async function readThreadCode(
  client: Client,
  pull: PullRef,
  thread: ThreadOnLines,
  cached: Cached,
): Promise<ThreadCode> {
  const { path, position } = thread;
  const read = () => readIterations(client, pull);
  // The cached list can be older than the push that the thread is on.
  const commit =
    commitOf(thread, await cached(`iterations ${pull.number} ${pull.head}`, read)) ?? commitOf(thread, await read());
  if (!commit) return { path, lines: [], missing: 'absent' };
  const file = await cached(`file ${commit}:${path}`, () => ifPathExists(readFile(client, pull, commit, path)));
  return codeInFile(path, position, file);
}

/** `iterations` has the latest first. */
function commitOf({ position, comments }: ThreadOnLines, iterations: IterationNode[]): string | undefined {
  // A thread that was posted through the API can name no iteration, and is then on the latest at its time.
  const startedAt = comments[0]?.sentAt ?? Infinity;
  const current = (iterations.find(({ createdDate = 0 }) => createdDate <= startedAt) ?? iterations.at(-1))?.id;
  const { first, second } = position.iterations ?? { first: current, second: current };
  const find = (wanted: number | undefined): IterationNode | undefined => iterations.find(({ id }) => id === wanted);
  if (position.side === 'new') return find(second)?.sourceRefCommit.commitId;
  return !first || first === second ? find(second)?.commonRefCommit.commitId : find(first)?.sourceRefCommit.commitId;
}

async function readFile(client: Client, { repository }: PullRef, commit: string, path: string): Promise<FileLines> {
  const { gitObjectType, content } = await readItem(client, repositoryPathOf(repository), commit, path);
  if (gitObjectType !== 'blob') return 'absent';
  if (content === undefined) throw new ForgeFailure({ cause: 'unreadable', detail: 'No usable value for content' });
  return toFileLines(content);
}
