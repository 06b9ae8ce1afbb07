// What people do on a pull request, in the same words for every forge. Each action leaves only the traces that it does there.
import type { Forge, PullStats } from '@/lib/core/types/conversation';
import type { AzureDevOpsSimulator } from './azure-devops';
import type { Files, Renames, Size } from './git';
import type { GitHubSimulator } from './github';
import type { GitLabSimulator } from './gitlab';
import type { Place } from './places';

export interface StagedComment {
  edit(body: string): void;
  remove(): void;
}

export interface StagedThread {
  reply(author: string, body: string, at?: number): StagedComment;
  setResolved(resolved: boolean): void;
}

export interface StagedPull {
  url: string;
  /** It shows once it has a reply. Without a place, it is on the whole file. */
  openThread(path: string, place?: Place): StagedThread;
  /** Overrides the size that its files have. Azure DevOps tells only the number of files. */
  setSize(size: Size): void;
  /** Null for no checks at all. No forge moves the update time for this. */
  setChecks(checks: PullStats['checks'] | null): void;
  /** Azure DevOps has no locks, so it throws there. */
  setLocked(locked: boolean): void;
  comment(author: string, body: string, at?: number): StagedComment;
  vote(voter: string, approves: boolean, at?: number): void;
  setOpen(open: boolean): void;
  /** By the author and now, unless `details` says otherwise. */
  requestReview(reviewer: string, details?: { by?: string; at?: number }): void;
  removeReviewer(reviewer: string, details?: { by?: string; at?: number }): void;
  /** Azure DevOps has no assignees, so it throws there. */
  assign(user: string): void;
  label(name: string): void;
  markReady(at?: number): void;
  push(pusher: string): void;
  /** Pushes as the author. */
  pushFiles(files: Files, renames?: Renames): void;
  describe(about: { name?: string; description?: string }): void;
  /** The id of its last commit. */
  head(): string;
  /** The top-level comments that stand, oldest first. */
  comments(): { id: string; author: string | undefined; body: string; remove(): void }[];
}

export interface Stage<Simulator = GitHubSimulator | AzureDevOpsSimulator | GitLabSimulator> {
  forge: Forge;
  simulator: Simulator;
  /** As the settings page heads it. */
  site: string;
  /** The repository is `group/name`. Its main branch needs one approval. */
  open(
    repository: string,
    details: { author: string; title?: string; createdAt: number; draft?: boolean; fromFork?: boolean },
  ): StagedPull;
  /** Commits to the target branch, from whose tip a pull request branches off when it is opened. Gives the commit's id. */
  commit(repository: string, files: Files): string;
  /** Reading this file or folder gets a 500, until the function that is returned is called. */
  failRead(repository: string, path: string): () => void;
  token(user: string, access: 'read' | 'write'): { value: string };
  setEmail(user: string, email: string): void;
  /** Makes the account one that the forge itself calls a bot. */
  makeBot(user: string): void;
  /** How a comment's text mentions them. */
  mention(user: string): string;
}

export function drop<T>(list: T[], item: T): void {
  if (list.includes(item)) list.splice(list.indexOf(item), 1);
}
