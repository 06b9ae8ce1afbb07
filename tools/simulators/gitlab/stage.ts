import { anchorAt, type Place } from '../places';
import { drop, type Stage, type StagedThread } from '../stage';
import { GitLabSimulator } from './index';

const GITLAB_PIPELINES = { passing: 'success', failing: 'failed', running: 'running' } as const;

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
