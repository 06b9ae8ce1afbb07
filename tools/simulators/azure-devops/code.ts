import { type Entry, entriesOf, type Git } from '@/tools/simulators/git';
import type { Reply } from '@/tools/simulators/network';
import { list, NOT_FOUND, refusal } from './replies';
import { changeEntriesJson } from './wire';
import type { Pull } from './world';

export function answerChanges({ branch }: Pull, iteration: number, query: URLSearchParams): Reply {
  const commit = branch.pushes[iteration - 1];
  if (!commit) return NOT_FOUND;
  const sampleFile = (_: unknown, index: number) => ({ before: null, after: `sample-${index}.txt`, isEdited: false });
  const differences = branch.size ? Array.from({ length: branch.size.files }, sampleFile) : branch.differences(commit);
  const entries = differences.flatMap(changeEntriesJson);
  const skip = Number(query.get('$skip'));
  const top = Math.min(2000, Number(query.get('$top') ?? 100));
  const next = skip + top < entries.length && { nextSkip: skip + top, nextTop: top };
  return { body: { changeEntries: entries.slice(skip, skip + top), ...next } };
}

/** The filter is the start of a name. Beside the target branch is a stale one whose name starts with it. */
export function answerRefs({ targetBranch, tip }: Git, query: URLSearchParams): Reply {
  const refs = [
    { name: `refs/heads/${targetBranch}-old`, objectId: '1'.repeat(40) },
    { name: `refs/heads/${targetBranch}`, objectId: tip.id },
  ];
  return list(refs.filter(({ name }) => name.startsWith(`refs/${query.get('filter') ?? ''}`)));
}

function itemJson({ path, type }: Omit<Entry, 'name'>): object {
  return { path: `/${path}`, gitObjectType: type, ...(type === 'tree' && { isFolder: true }) };
}

/** `path` asks for one item, and `scopePath` for a list. */
export function answerItems(git: Git, query: URLSearchParams): Reply {
  const version = query.get('versionDescriptor.version') ?? git.targetBranch;
  const isCommit = query.get('versionDescriptor.versionType') === 'commit';
  const commit = isCommit === (version !== git.targetBranch) && git.find(version);
  if (!commit) return refusal(404, 'GitUnresolvableToCommitException', 'TF401175: The version could not be resolved.');
  const path = (query.get('path') ?? query.get('scopePath') ?? '').replace(/^\//, '');
  if (git.failing.has(path)) return refusal(500, 'Exception', 'An internal error occurred.');
  const content = commit.files.get(path);
  const entries = content === undefined ? entriesOf(commit, path) : [];
  if (!entries) return refusal(404, 'GitItemNotFoundException', `TF401174: The item '/${path}' could not be found.`);

  const item = itemJson({ path, type: content === undefined ? 'tree' : 'blob' });
  const isDeep = query.get('recursionLevel')?.toLowerCase() === 'onelevel';
  if (!query.has('path')) return list([item, ...(isDeep ? entries.map(itemJson) : [])]);
  if (isDeep) return refusal(400, 'InvalidArgumentValueException', 'A recursion level needs scopePath, not path.');
  return { body: { ...item, ...(query.get('includeContent') === 'true' && { content }) } };
}
