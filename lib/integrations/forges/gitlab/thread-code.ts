import type { PullRef } from '@/lib/core/types/conversation';
import type { ThreadCode } from '@/lib/core/types/thread-code';
import { codeInFile, ifPathExists, toFileLines } from '@/lib/integrations/forges/common/code-lines';
import type { Cached } from '@/lib/integrations/forges/common/request-cache';
import type { ThreadOnLines } from '@/lib/integrations/forges/types';
import { readRawFile } from './change';
import type { Client } from './client';

export async function readThreadCode(
  client: Client,
  { repository }: PullRef,
  { path, position }: ThreadOnLines,
  cached: Cached,
): Promise<ThreadCode> {
  const { commit, path: pathInCommit = path } = position;
  if (!commit) return { path, lines: [], missing: 'absent' };
  const file = await cached(`file ${commit}:${pathInCommit}`, () =>
    ifPathExists(readRawFile(client, repository.id, commit, pathInCommit).then(toFileLines)),
  );
  return codeInFile(path, position, file);
}
