// What people do on a pull request, in the same words for every forge. Each action leaves only the traces that it does there.
import type { Forge, PullStats } from '@/lib/core/types/conversation';
import { AzureDevOpsSimulator } from './azure-devops';
import type { Files, Renames, Size } from './git';
import { GitHubSimulator } from './github';
import { GitLabSimulator } from './gitlab';
import { anchorAt, type Place } from './places';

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

const GITHUB_CHECKS = { passing: 'SUCCESS', failing: 'FAILURE', running: 'PENDING' } as const;
const AZURE_DEVOPS_STATUSES = { passing: 'succeeded', failing: 'failed', running: 'pending' } as const;
const GITLAB_PIPELINES = { passing: 'success', failing: 'failed', running: 'running' } as const;

function drop<T>(list: T[], item: T): void {
  if (list.includes(item)) list.splice(list.indexOf(item), 1);
}

export function gitHubStage(simulator = new GitHubSimulator()): Stage<GitHubSimulator> {
  const open: Stage['open'] = (repository, details) => {
    simulator.repository(repository, { protection: { approvals: 1 } });
    const pull = simulator.pull(repository, details);
    const staged = <T extends (typeof pull.comments)[number]>(list: T[], comment: T): StagedComment => ({
      edit: (body) => pull.edit(comment, body),
      remove: () => drop(list, comment),
    });
    return {
      url: pull.url,
      setSize: (size) => Object.assign(pull.branch, { size }),
      setChecks: (checks) => Object.assign(pull, { checks: checks ? GITHUB_CHECKS[checks] : null }),
      setLocked: (locked) => Object.assign(pull, { locked, updatedAt: Date.now() }),
      openThread(path, place) {
        const thread = pull.openThread(path, place);
        return {
          reply: (author, body, createdAt = Date.now()) =>
            staged(thread.comments, pull.reply(thread, author, body, { createdAt })),
          setResolved: (resolved) => Object.assign(thread, { resolved }),
        };
      },
      comment: (author, body, createdAt = Date.now()) =>
        staged(pull.comments, pull.comment(author, body, { createdAt })),
      vote: (voter, approves, createdAt = Date.now()) =>
        pull.review(voter, approves ? 'APPROVED' : 'CHANGES_REQUESTED', '', { createdAt }),
      setOpen: (isOpen) => Object.assign(pull, { state: isOpen ? 'OPEN' : 'CLOSED', updatedAt: Date.now() }),
      requestReview: (reviewer, details) => pull.requestReview(reviewer, details),
      removeReviewer: (reviewer, details) => pull.removeReviewer(reviewer, details),
      assign: (user) => pull.assign(user),
      label: (name) => pull.label(name),
      markReady: (at) => pull.markReady(at),
      push: (pusher) => pull.push(pusher),
      pushFiles: (files, renames) => pull.pushFiles(files, renames),
      describe: (about) => Object.assign(pull.branch, about),
      head: () => pull.head(),
      comments: () =>
        pull.comments.map((comment) => ({
          id: String(comment.number),
          author: comment.author?.login,
          body: comment.body,
          remove: () => drop(pull.comments, comment),
        })),
    };
  };
  return {
    forge: 'github',
    simulator,
    site: simulator.host,
    open,
    commit: (repository, files) => simulator.commit(repository, files),
    failRead: (repository, path) => simulator.failRead(repository, path),
    token: (user, access) => simulator.token(user, access === 'read' ? { scopes: null } : {}),
    setEmail: (user, email) => simulator.user(user, { email }),
    makeBot: (user) => simulator.user(user, { type: 'Bot' }),
    mention: (user) => `@${user}`,
  };
}

export function azureDevOpsStage(simulator = new AzureDevOpsSimulator()): Stage<AzureDevOpsSimulator> {
  const stored = (body: string): string => body.replace(/@(\w+)/g, (_mention, name: string) => simulator.mention(name));
  const open: Stage['open'] = (repository, details) => {
    simulator.repository(repository, { minimumReviewers: 1 });
    const pull = simulator.pull(repository, details);
    function openThread(path: string | null, place?: Place): StagedThread {
      const anchor = anchorAt(pull.branch, path, place);
      const thread = { id: ++simulator.lastThread, path, anchor, status: 'active', comments: [] };
      return {
        reply(author, body, at) {
          if (!thread.comments.length) pull.threads.push(thread);
          const comment = pull.reply(thread, author, stored(body), at);
          return {
            edit: (edited) => Object.assign(comment, { content: stored(edited), editedAt: Date.now() }),
            remove: () => Object.assign(comment, { deleted: true }),
          };
        },
        setResolved: (resolved) => Object.assign(thread, { status: resolved ? 'fixed' : 'active' }),
      };
    }
    return {
      url: pull.url,
      openThread,
      setSize: (size) => Object.assign(pull.branch, { size }),
      setChecks: (checks) => pull.postStatus(checks ? AZURE_DEVOPS_STATUSES[checks] : 'notApplicable'),
      setLocked() {
        throw new Error('Azure DevOps has no locks.');
      },
      comment: (author, body, at) => openThread(null).reply(author, body, at),
      vote: (voter, approves, at) => pull.vote(voter, approves ? 10 : -5, at),
      setOpen: (isOpen) => Object.assign(pull, { status: isOpen ? 'active' : 'abandoned' }),
      requestReview: (reviewer, details) => pull.requestReview(reviewer, details),
      removeReviewer: (reviewer, details) => pull.removeReviewer(reviewer, details),
      assign() {
        throw new Error('Azure DevOps has no assignees.');
      },
      label: (name) => pull.labels.push(name),
      markReady: (at) => pull.publish(at),
      push: (pusher) => pull.push(pusher),
      pushFiles: (files, renames) => pull.pushFiles(files, renames),
      describe: (about) => Object.assign(pull.branch, about),
      head: () => pull.head(),
      comments: () =>
        pull.threads.flatMap(({ id, path, status, comments: [first] }) =>
          first && status && path === null && !first.deleted
            ? {
                id: String(id),
                author: first.author.name,
                body: first.content,
                remove: () => Object.assign(first, { deleted: true }),
              }
            : [],
        ),
    };
  };
  return {
    forge: 'azure-devops',
    simulator,
    site: simulator.base.replace('https://', ''),
    open,
    commit: (repository, files) => simulator.commit(repository, files),
    failRead: (repository, path) => simulator.failRead(repository, path),
    token: (user, access) => simulator.token(user, { writes: access === 'write' }),
    setEmail: (user, email) => Object.assign(simulator.identity(user), { email }),
    makeBot: (user) => simulator.identity(user, 'svc'),
    mention: (user) => simulator.mention(user),
  };
}

export function gitLabStage(simulator = new GitLabSimulator()): Stage<GitLabSimulator> {
  const open: Stage['open'] = (repository, details) => {
    simulator.project(repository, { rules: [{ approvals: 1, approvers: ['you', 'kim', 'alex', 'noor'] }] });
    const pull = simulator.pull(repository, details);
    function openThread(path: string | null, place?: Place): StagedThread {
      const anchor = anchorAt(pull.branch, path, place);
      const discussion: (typeof pull.discussions)[number] = {
        path,
        anchor,
        resolved: path === null ? null : false,
        notes: [],
      };
      return {
        reply(author, body, at = Date.now()) {
          if (!discussion.notes.length) pull.discussions.push(discussion);
          const note = pull.reply(discussion, author, body, { at });
          return {
            edit: (edited) => Object.assign(note, { body: edited }),
            remove() {
              drop(discussion.notes, note);
              if (!discussion.notes.length) drop(pull.discussions, discussion);
            },
          };
        },
        setResolved: (resolved) => Object.assign(discussion, { resolved }),
      };
    }
    return {
      url: pull.url,
      openThread,
      setSize: (size) => Object.assign(pull.branch, { size }),
      setChecks: (checks) => Object.assign(pull, { pipeline: checks ? GITLAB_PIPELINES[checks] : null }),
      setLocked: (locked) => Object.assign(pull, { locked, updatedAt: Date.now() }),
      comment: (author, body, at) => openThread(null).reply(author, body, at),
      vote: (voter, approves, at) => pull.review(voter, approves ? 'approved' : 'requested_changes', at),
      setOpen: (isOpen) => Object.assign(pull, { state: isOpen ? 'opened' : 'closed', updatedAt: Date.now() }),
      requestReview: (reviewer, details) => pull.requestReview(reviewer, details),
      removeReviewer: (reviewer, details) => pull.removeReviewer(reviewer, details),
      assign: (user) => pull.assign(user),
      label(name) {
        pull.labels.push(name);
        pull.updatedAt = Date.now();
      },
      markReady: (at) => pull.markReady(at),
      push: (pusher) => pull.push(pusher),
      pushFiles: (files, renames) => pull.pushFiles(files, renames),
      describe: (about) => Object.assign(pull.branch, about),
      head: () => pull.head(),
      comments: () =>
        pull.discussions.flatMap((discussion) => {
          const [first] = discussion.notes;
          return first && !first.system && discussion.path === null
            ? {
                id: String(first.id),
                author: first.author.username,
                body: first.body,
                remove: () => drop(pull.discussions, discussion),
              }
            : [];
        }),
    };
  };
  return {
    forge: 'gitlab',
    simulator,
    site: new URL(simulator.base).host,
    open,
    commit: (repository, files) => simulator.commit(repository, files),
    failRead: (repository, path) => simulator.failRead(repository, path),
    token: (user, access) => simulator.token(user, { scopes: [access === 'read' ? 'read_api' : 'api'] }),
    setEmail: (user, email) => simulator.user(user, { email }),
    makeBot: (user) => simulator.user(user, { bot: true }),
    mention: (user) => `@${user}`,
  };
}

export const STAGES = { github: gitHubStage, 'azure-devops': azureDevOpsStage, gitlab: gitLabStage };
