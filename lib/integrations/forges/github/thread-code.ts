import type { PullRef } from '@/lib/core/types/conversation';
import type { CodeLine, ThreadCode } from '@/lib/core/types/thread-code';
import { codeInFile, type FileLines, toFileLines } from '@/lib/integrations/forges/common/code-lines';
import type { Cached } from '@/lib/integrations/forges/common/request-cache';
import { ForgeFailure } from '@/lib/integrations/forges/failure';
import type { ThreadOnLines } from '@/lib/integrations/forges/types';
import { withContentsNote } from './change';
import type { Client } from './client';
import { tailOfHunk } from './hunks';
import { blobs, THREAD_HUNK } from './queries';
import { BlobNode, ThreadHunkNode } from './schema';

/** A hunk is preferred to the file, since it shows the change and needs no permission to read the repository's code. */
export async function readThreadCode(
  client: Client,
  { repository }: PullRef,
  { id, path, position, hunk }: ThreadOnLines,
  cached: Cached,
): Promise<ThreadCode> {
  const lines = hunk ?? (id ? await cached(`hunk ${id}`, () => readHunk(client, id)) : []);
  if (lines.length) return { path, lines };
  // A fine-grained token that may not read the code is not told the commit either.
  if (!position.commit && position.side === 'new' && client.fineGrained)
    throw new ForgeFailure({ cause: 'forbidden', note: 'needs-contents' });
  // GitHub does not say which commit the old side of a thread was.
  if (!position.commit) return { path, lines, missing: 'absent' };
  const expression = `${position.commit}:${path}`;
  const file = await cached(`file ${expression}`, () =>
    withContentsNote(client, readFile(client, repository.id, expression)),
  );
  return codeInFile(path, position, file);
}

async function readHunk(client: Client, id: string): Promise<CodeLine[]> {
  const thread = (await client.query(THREAD_HUNK, { id })).at(['node'], ThreadHunkNode);
  return tailOfHunk(thread.comments.nodes[0]?.diffHunk ?? '', thread);
}

async function readFile(client: Client, id: string, expression0: string): Promise<FileLines> {
  const blob = (await client.query(blobs(1), { id, expression0 })).at(['node', 'o0'], BlobNode);
  if (!blob) return 'absent';
  if (blob.isTruncated) return 'too-large';
  return blob.text === null ? 'binary' : toFileLines(blob.text);
}
