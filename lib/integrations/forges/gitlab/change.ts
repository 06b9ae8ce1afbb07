import type { ChangedFile, PullChange } from '@/lib/core/types/change';
import type { PullRef } from '@/lib/core/types/conversation';
import {
  type Commits,
  limitFiles,
  listFilesAtStableHead,
  MAX_FILES,
  toFileText,
} from '@/lib/integrations/forges/common/changes';
import { readCode } from '@/lib/integrations/forges/common/one-by-one';
import { ForgeFailure } from '@/lib/integrations/forges/failure';
import type { Client } from './client';
import { BranchNode, ChangeNode, DiffNode, TreeEntry } from './schema';

/** Some releases answer a larger page of diffs with a 500. */
const DIFFS_PER_PAGE = '30';

interface ChangeState extends Omit<Commits, 'target'>, Pick<PullChange, 'branch' | 'description'> {
  targetBranch: string;
  hasMoreFiles: boolean;
}

/** A fork's commits are read in the project that the merge request is for, which holds them too. */
export async function openChange(client: Client, { repository, number }: PullRef): Promise<PullChange> {
  const repositoryPath = `projects/${repository.id}/repository`;
  const mergeRequestPath = `projects/${repository.id}/merge_requests/${number}`;
  const { files, head, branch, description, base, targetBranch, hasMoreFiles } = await listFilesAtStableHead(
    () => readState(client, mergeRequestPath),
    () => listFiles(client, mergeRequestPath),
  );
  const { commit: target } = await client.get(
    `${repositoryPath}/branches/${encodeURIComponent(targetBranch)}`,
    BranchNode,
  );

  return {
    head,
    branch,
    description,
    ...limitFiles(files, hasMoreFiles),
    ...readCode(
      { head, base, target: target.id },
      {
        readFile: async (ref, path) => toFileText(await readRawFile(client, repository.id, ref, path)),
        async listFolder(ref, path) {
          const entries = await client.list(`${repositoryPath}/tree`, TreeEntry, { ref, ...(path && { path }) });
          return entries.filter(({ type }) => type === 'blob').map(({ name }) => name);
        },
      },
    ),
  };
}

/**
 * The raw file is read rather than the Base64 one, because the account's token is masked in every response, and could
 * not be found in encoded text.
 */
export function readRawFile(client: Client, projectId: string, ref: string, path: string): Promise<string> {
  return client.text(`projects/${projectId}/repository/files/${encodeURIComponent(path)}/raw`, { ref });
}

async function readState(client: Client, mergeRequestPath: string): Promise<ChangeState> {
  const {
    diff_refs: refs,
    source_branch,
    target_branch,
    description,
    changes_count,
  } = await client.get(mergeRequestPath, ChangeNode);
  if (!refs?.base_sha || !refs.head_sha) throw new ForgeFailure({ cause: 'unavailable', note: 'changes-not-ready' });
  return {
    head: refs.head_sha,
    base: refs.base_sha,
    branch: source_branch,
    description,
    targetBranch: target_branch,
    hasMoreFiles: changes_count.endsWith('+'),
  };
}

async function listFiles(client: Client, mergeRequestPath: string): Promise<ChangedFile[]> {
  const diffs = await client.list(
    `${mergeRequestPath}/diffs`,
    DiffNode,
    { per_page: DIFFS_PER_PAGE },
    ({ length }) => length > MAX_FILES,
  );
  return diffs.map(({ old_path, new_path, new_file, deleted_file }) => ({
    before: new_file ? null : old_path,
    after: deleted_file ? null : new_path,
  }));
}
