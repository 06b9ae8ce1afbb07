import type { ChangedFile, PullChange } from '@/lib/core/types/change';
import type { PullRef, Repository } from '@/lib/core/types/conversation';
import { limitFiles, MAX_FILES, toFileText } from '@/lib/integrations/forges/common/changes';
import { readCode } from '@/lib/integrations/forges/common/one-by-one';
import { ForgeFailure } from '@/lib/integrations/forges/failure';
import { type Client, listOf } from './client';
import { type ChangeEntry, ChangeNode, ItemNode, IterationChanges, IterationNode, RefNode } from './schema';

const CHANGES_PER_PAGE = 2000;

export function repositoryPathOf({ projectId, id }: Repository): string {
  return `${projectId}/_apis/git/repositories/${id}`;
}

/** An iteration is one push to the pull request. The latest comes first. */
export async function readIterations(client: Client, { repository, number }: PullRef): Promise<IterationNode[]> {
  const path = `${repositoryPathOf(repository)}/pullRequests/${number}/iterations`;
  return (await client.get(path, listOf(IterationNode))).sort((a, b) => b.id - a.id);
}

function atCommit(commit: string): Record<string, string> {
  return { 'versionDescriptor.version': commit, 'versionDescriptor.versionType': 'commit' };
}

export function readItem(client: Client, repositoryPath: string, commit: string, path: string): Promise<ItemNode> {
  const query = { path: `/${path}`, ...atCommit(commit), includeContent: 'true', $format: 'json' };
  return client.get(`${repositoryPath}/items`, ItemNode, query);
}

/** A fork's commits are read in the repository that the pull request is for, which holds them too. */
export async function openChange(client: Client, pull: PullRef): Promise<PullChange> {
  const repositoryPath = repositoryPathOf(pull.repository);
  const pullPath = `${repositoryPath}/pullRequests/${pull.number}`;
  const [latestIteration] = await readIterations(client, pull);
  if (!latestIteration) throw new ForgeFailure({ cause: 'unavailable', note: 'changes-not-ready' });
  const head = latestIteration.sourceRefCommit.commitId;
  const { sourceRefName, targetRefName, forkSource, description } = await client.get(pullPath, ChangeNode);
  const commits = {
    head,
    base: latestIteration.commonRefCommit.commitId,
    target: await readTargetCommit(client, repositoryPath, targetRefName),
  };

  return {
    head,
    branch: (forkSource?.name ?? sourceRefName).replace(/^refs\/heads\//, ''),
    description,
    ...(await listFiles(client, `${pullPath}/iterations/${latestIteration.id}`)),
    ...readCode(commits, {
      async readFile(commit, path) {
        const { gitObjectType, content } = await readItem(client, repositoryPath, commit, path);
        if (gitObjectType !== 'blob') return { missing: 'absent' };
        return content === undefined ? { missing: 'unfetched' } : toFileText(content);
      },
      async listFolder(commit, folder) {
        const scopePath = `/${folder}`;
        const query = { scopePath, ...atCommit(commit), recursionLevel: 'oneLevel' };
        // The list starts with what was asked for, even if that is a file.
        return (await client.get(`${repositoryPath}/items`, listOf(ItemNode), query))
          .filter(({ path, gitObjectType }) => gitObjectType === 'blob' && path !== scopePath)
          .map(({ path }) => path.slice(path.lastIndexOf('/') + 1));
      },
    }),
  };
}

/** Reads the tip of the target branch. The pull request's own target commit is only that of its last trial merge. */
async function readTargetCommit(client: Client, repositoryPath: string, targetRefName: string): Promise<string> {
  // The filter matches by prefix, so it can return several refs.
  const refs = await client.get(`${repositoryPath}/refs`, listOf(RefNode), {
    filter: targetRefName.replace(/^refs\//, ''),
  });
  const target = refs.find(({ name }) => name === targetRefName);
  if (!target) throw new ForgeFailure({ cause: 'not-found' });
  return target.objectId;
}

export async function listFiles(client: Client, iterationPath: string): Promise<Pick<PullChange, 'files' | 'isCut'>> {
  const files: ChangedFile[] = [];
  let $skip = 0;
  do {
    const page = await client.get(`${iterationPath}/changes`, IterationChanges, { $top: CHANGES_PER_PAGE, $skip });
    files.push(...page.changeEntries.flatMap(toChangedFile));
    $skip = page.nextSkip;
  } while ($skip && files.length <= MAX_FILES);
  return limitFiles(files);
}

function toChangedFile({ item, originalPath, sourceServerItem, changeType }: ChangeEntry): ChangedFile[] {
  const hasFlag = (flag: string): boolean => changeType.includes(flag);
  // A rename can have a second entry, for the path that it leaves.
  if (item.isFolder || (hasFlag('delete') && hasFlag('sourceRename'))) return [];
  const before = hasFlag('add') ? null : originalPath || sourceServerItem || item.path;
  const after = hasFlag('delete') ? null : item.path;
  // Azure DevOps starts each path with a slash, which is removed.
  return [{ before: before?.slice(1) ?? null, after: after?.slice(1) ?? null }];
}
