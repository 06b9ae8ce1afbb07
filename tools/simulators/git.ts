// The commits behind every simulated forge: a target branch, and a branch for each pull request.
import { createHash } from 'node:crypto';
import { diffLines } from 'diff';

/** The text at each path, or null to delete the file. */
export type Files = Record<string, string | null>;

export interface Renames {
  /** The new path for each old one. A file keeps its text unless the push gives another. */
  renamed?: Record<string, string>;
}

export interface Commit {
  id: string;
  parent: Commit | null;
  files: Map<string, string>;
  /** For a file that was renamed on a pull request's branch, its path in the merge base. */
  origins: ReadonlyMap<string, string>;
}

export interface Difference {
  before: string | null;
  after: string | null;
  isEdited: boolean;
}

export interface Size {
  files: number;
  additions: number;
  deletions: number;
}

export type Entry = { name: string; path: string; type: 'blob' | 'tree' };

export class Git {
  private readonly commits = new Map<string, Commit>();
  /** A request for one of these files or folders gets a 500. */
  readonly failing = new Set<string>();
  targetBranch = 'main';
  tip: Commit;

  constructor(private readonly name: string) {
    this.tip = this.write(null, {});
  }

  write(parent: Commit | null, changes: Files, { renamed = {} }: Renames = {}): Commit {
    const files = new Map(parent?.files);
    const origins = new Map(parent?.origins);
    for (const [from, to] of Object.entries(renamed)) {
      const text = files.get(from);
      if (text === undefined) throw new Error(`There is no ${from} to rename.`);
      files.set(to, text).delete(from);
      origins.set(to, origins.get(from) ?? from).delete(from);
    }
    for (const [path, text] of Object.entries(changes)) {
      if (text === null) files.delete(path);
      else files.set(path, text);
    }
    const id = createHash('sha1').update(`${this.name} ${this.commits.size}`).digest('hex');
    const commit = { id, parent, files, origins };
    this.commits.set(id, commit);
    return commit;
  }

  /** Moves the target branch on. */
  commit(files: Files): string {
    this.tip = this.write(this.tip, files);
    return this.tip.id;
  }

  /** By id, or by the name of the target branch. */
  find(revision: string | null | undefined): Commit | undefined {
    return revision === this.targetBranch ? this.tip : this.commits.get(revision ?? '');
  }

  /** Gives a function that restores it. */
  failRead(path: string): () => void {
    this.failing.add(path);
    return () => void this.failing.delete(path);
  }
}

/** A pull request's branch, which leaves the target branch where that is now. */
export class Branch {
  name = 'sample';
  /** Of its pull request. */
  description = '';
  readonly base: Commit;
  /** The head after each push, the first being the one that it was opened with. */
  readonly pushes: Commit[] = [];
  head: Commit;
  /** Reported in place of the size that its files have. */
  size?: Size;

  constructor(private readonly git: Git) {
    this.base = git.tip;
    this.head = git.tip;
    this.push({});
  }

  push(files: Files, renames?: Renames): void {
    this.head = this.git.write(this.head, files, renames);
    this.pushes.push(this.head);
  }

  measure(): Size {
    if (this.size) return this.size;
    const differences = this.differences();
    const changes = differences.flatMap(({ before, after }) =>
      diffLines(this.base.files.get(before ?? '') ?? '', this.head.files.get(after ?? '') ?? ''),
    );
    const total = (kind: 'added' | 'removed'): number =>
      changes.reduce((sum, change) => sum + (change[kind] ? change.count : 0), 0);
    return { files: differences.length, additions: total('added'), deletions: total('removed') };
  }

  differences({ files, origins } = this.head): Difference[] {
    const old = this.base.files;
    const kept = [...files].map(([after, text]): Difference => {
      const origin = origins.get(after) ?? '';
      // Git sees a rename only from a path that is gone to one that is new.
      const before = old.has(after) ? after : old.has(origin) && !files.has(origin) ? origin : null;
      return { before, after, isEdited: before !== null && old.get(before) !== text };
    });
    const survivors = new Set(kept.map(({ before }) => before));
    const deleted = [...old.keys()].filter((path) => !survivors.has(path));
    return [
      ...kept.filter(({ before, after, isEdited }) => isEdited || before !== after),
      ...deleted.map((before) => ({ before, after: null, isEdited: false })),
    ];
  }
}

export function mergeBase(one: Commit, other: Commit): Commit | null {
  const ancestors = new Set<Commit>();
  for (let commit: Commit | null = one; commit; commit = commit.parent) ancestors.add(commit);
  let commit: Commit | null = other;
  while (commit && !ancestors.has(commit)) commit = commit.parent;
  return commit;
}

/** What is directly in a folder, or null if there is no such folder. The root's path is empty. */
export function entriesOf({ files }: Commit, folder: string): Entry[] | null {
  const prefix = folder && `${folder}/`;
  const entries = new Map<string, Entry>();
  for (const path of files.keys()) {
    if (!path.startsWith(prefix)) continue;
    const [name = '', below] = path.slice(prefix.length).split('/');
    entries.set(name, { name, path: prefix + name, type: below ? 'tree' : 'blob' });
  }
  return entries.size || !folder ? [...entries.values()] : null;
}
