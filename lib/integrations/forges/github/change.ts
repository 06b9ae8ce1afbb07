import * as v from 'valibot';
import type { ChangedFile, FileText, PullChange } from '@/lib/core/types/change';
import type { PullRef } from '@/lib/core/types/conversation';
import { orNull } from '@/lib/integrations/forges/common/attempt';
import {
  type Commits,
  limitFiles,
  listFilesAtStableHead,
  MAX_FILE_BYTES,
  MAX_FILES,
  toFileText,
} from '@/lib/integrations/forges/common/changes';
import { parseResponse } from '@/lib/integrations/forges/common/parsing';
import { ForgeFailure, failedWith } from '@/lib/integrations/forges/failure';
import { inBatches } from './batches';
import { type Client, splitRepositoryName } from './client';
import { blobs, CHANGE, trees } from './queries';
import { BlobNode, ChangeNode, Comparison, DiffEntry, TreeNode } from './schema';

const BATCH_SIZE = 50;
const PAGE_SIZE = 100;

interface ChangeState extends Omit<Commits, 'base'>, Pick<PullChange, 'branch' | 'description'> {
  fileCount: number;
  repositoryId: string;
  /** The repository's current name, since REST answers an old name with a redirect. */
  repoParams: { owner: string; repo: string };
}

/** A fork's commits are read in the repository that the pull request is for, which holds them too. */
export async function openChange(client: Client, pull: PullRef): Promise<PullChange> {
  const { files, head, branch, description, target, fileCount, repositoryId, repoParams } = await listFilesAtStableHead(
    () => withContentsNote(client, readState(client, pull)),
    (state) => listFiles(client, pull, state),
  );
  const { data } = await withContentsNote(
    client,
    client.rest(({ request }) =>
      // The comparison is requested only for its merge base, so its list of commits is kept to one.
      request('GET /repos/{owner}/{repo}/compare/{basehead}', {
        ...repoParams,
        basehead: `${target}...${head}`,
        per_page: 1,
      }),
    ),
  );
  const commits: Commits = { head, target, base: parseResponse(Comparison, data).merge_base_commit.sha };

  /** Reads the Git objects (files or folders) at some paths of a commit. A result is null if its request failed. */
  async function readObjects<S extends v.GenericSchema, T>(
    { query, schema }: { query: (count: number) => string; schema: S },
    commit: string,
    paths: string[],
    convert: (node: v.InferOutput<S>) => T,
  ): Promise<(T | null)[]> {
    const request = (batch: string[]) =>
      client.query(query(batch.length), {
        id: repositoryId,
        ...Object.fromEntries(batch.map((path, n) => [`expression${n}`, `${commit}:${path}`])),
      });
    const results = [];
    // One file can cause a server error (`unavailable`) for a whole query, so such a batch is split too.
    for await (const { batch, response } of inBatches(paths, client.batchSizer('files', BATCH_SIZE), request, [
      'unavailable',
    ])) {
      for (const n of batch.keys()) results.push(await orNull(() => convert(response().at(['node', `o${n}`], schema))));
    }
    return results;
  }

  return {
    head,
    branch,
    description,
    ...limitFiles(files, fileCount > files.length),
    async read(side, paths) {
      const texts = await readObjects({ query: blobs, schema: BlobNode }, commits[side], paths, textOf);
      return texts.map((text) => text ?? { missing: 'unfetched' });
    },
    list: (folders) =>
      readObjects({ query: trees, schema: TreeNode }, head, folders, (tree) =>
        (tree?.entries ?? []).filter(({ type }) => type === 'blob').map(({ name }) => name),
      ),
  };
}

/**
 * When a fine-grained token is refused, adds a note that it lacks the Contents permission, which GitHub does not say.
 */
export async function withContentsNote<T>({ fineGrained }: Client, read: Promise<T>): Promise<T> {
  try {
    return await read;
  } catch (error) {
    if (!fineGrained || !failedWith(error, 'forbidden')) throw error;
    throw new ForgeFailure({ cause: 'forbidden', note: 'needs-contents' });
  }
}

async function readState(client: Client, { id }: PullRef): Promise<ChangeState> {
  const { headRefOid, headRefName, body, baseRef, changedFiles, repository } = (await client.query(CHANGE, { id })).at(
    ['node'],
    ChangeNode,
  );
  return {
    head: headRefOid,
    branch: headRefName,
    description: body,
    target: baseRef.target.oid,
    fileCount: changedFiles,
    repositoryId: repository.id,
    repoParams: splitRepositoryName(repository.nameWithOwner),
  };
}

/** The files are listed by REST, since GraphQL does not give a renamed file's old path. */
async function listFiles(client: Client, { number }: PullRef, { repoParams }: ChangeState): Promise<ChangedFile[]> {
  const entries: DiffEntry[] = [];
  for (let page = 1, hasMore = true; hasMore && entries.length < MAX_FILES; page++) {
    const { data, headers } = await client.rest(({ request }) =>
      request('GET /repos/{owner}/{repo}/pulls/{pull_number}/files', {
        ...repoParams,
        pull_number: number,
        per_page: PAGE_SIZE,
        page,
      }),
    );
    entries.push(...parseResponse(v.array(DiffEntry), data));
    hasMore = headers.link?.includes('rel="next"') ?? false;
  }
  return entries.map(({ filename, status, previous_filename = filename }) => ({
    before: status === 'added' || status === 'copied' ? null : previous_filename,
    after: status === 'removed' ? null : filename,
  }));
}

function textOf(blob: BlobNode): FileText {
  if (!blob) return { missing: 'absent' };
  if (blob.text !== null && !blob.isTruncated) return toFileText(blob.text);
  return { missing: blob.byteSize > MAX_FILE_BYTES ? 'too-large' : 'unfetched' };
}
