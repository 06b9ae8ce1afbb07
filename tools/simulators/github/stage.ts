import { drop, type Stage, type StagedComment } from '../stage';
import { GitHubSimulator } from './index';

const GITHUB_CHECKS = { passing: 'SUCCESS', failing: 'FAILURE', running: 'PENDING' } as const;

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
