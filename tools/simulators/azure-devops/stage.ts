import { anchorAt, type Place } from '../places';
import type { Stage, StagedThread } from '../stage';
import { AzureDevOpsSimulator } from './index';

const AZURE_DEVOPS_STATUSES = { passing: 'succeeded', failing: 'failed', running: 'pending' } as const;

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
