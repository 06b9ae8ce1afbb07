// The hard cases of reading GitHub. The scan's tests and the browser's run the same table.
const WEEK = 7 * 24 * 3_600_000;

function asked(github, repository, details = {}) {
  const pull = github.pull(repository, { author: 'you', ...details });
  return { pull, thread: pull.thread('kim', 'What happens on a retry?') };
}

/** The viewer asked for changes, and the author says that they are made. */
function addressed(github, repository, rules, reviewDetails = {}) {
  github.repository(repository, rules);
  const pull = github.pull(repository, { author: 'kim' });
  pull.review('you', 'CHANGES_REQUESTED', 'Please cap the retries.', {
    createdAt: Date.now() - 60_000,
    ...reviewDetails,
  });
  pull.comment('kim', 'Capped at three. Could you take another look?');
  return pull;
}

function codeOwned(github, repository, owners) {
  github.repository(repository, { ruleset: { codeOwners: true } });
  const pull = github.pull(repository, { author: 'kim' });
  for (const owner of owners) pull.requestReview(owner, { asCodeOwner: true });
  pull.comment('kim', '@you does this fit the schema?');
  return pull;
}

/** Name, where the pull request is then listed, and how to arrange it in a repository of its own. */
export const PINNED = [
  [
    'created exactly seven days before the scan',
    'normal',
    (github, repo, now) => asked(github, repo, { createdAt: now - WEEK }),
  ],
  [
    'created a second earlier, and commented on today',
    'older',
    (github, repo, now) => asked(github, repo, { createdAt: now - WEEK - 1000 }),
  ],
  ['created at the instant of the scan', 'normal', (github, repo, now) => asked(github, repo, { createdAt: now })],
  ['created a second after it', 'nowhere', (github, repo, now) => asked(github, repo, { createdAt: now + 1000 })],
  [
    'a reply on page two of a long thread',
    'nowhere',
    (github, repo) => {
      const { pull, thread } = asked(github, repo);
      for (let n = 0; n < 110; n++) pull.reply(thread, 'kim', `And on retry ${n}?`);
      pull.reply(thread, 'you', 'Each one starts afresh.');
    },
  ],
  [
    'a question on page two of a long thread',
    'normal',
    (github, repo) => {
      const { pull, thread } = asked(github, repo);
      for (let n = 0; n < 110; n++) pull.reply(thread, 'you', `Retry ${n} starts afresh.`);
      pull.reply(thread, 'kim', 'And the last one?');
    },
  ],
  [
    'a deleted author',
    'nowhere',
    (github, repo) => github.pull(repo, { author: 'you' }).thread(null, 'What happens on a retry?'),
  ],
  [
    'a mention on the pull request of a deleted author',
    'normal',
    (github, repo) => github.pull(repo, { author: null }).comment('kim', '@you can you take this over?'),
  ],
  [
    'an unsent reply',
    'normal',
    (github, repo) => {
      const { pull, thread } = asked(github, repo);
      pull.reply(thread, 'you', 'It starts afresh.', { review: pull.review('you', 'PENDING') });
    },
  ],
  ['a reaction', 'normal', (github, repo) => asked(github, repo).thread.comments[0].reactions++],
  ['a push', 'normal', (github, repo) => asked(github, repo).pull.push()],
  [
    'a push that dismisses an approval with a question in it',
    'normal',
    (github, repo) => {
      const pull = github.pull(repo, { author: 'you' });
      pull.dismiss(pull.review('kim', 'APPROVED', 'Is the flag on in staging?'), { byPush: true });
    },
  ],
  [
    'a review dismissed by hand',
    'nowhere',
    (github, repo) => {
      const pull = github.pull(repo, { author: 'you' });
      pull.dismiss(pull.review('kim', 'CHANGES_REQUESTED', 'Please cap the retries.'));
    },
  ],
  [
    'a comment hidden as resolved',
    'nowhere',
    (github, repo) => github.pull(repo, { author: 'you' }).comment('kim', 'Can you rebase?', { minimized: true }),
  ],
  ['changes requested on an unprotected branch', 'normal', (github, repo) => addressed(github, repo, {})],
  [
    'changes requested on a protected branch',
    'blocking',
    (github, repo) => addressed(github, repo, { protection: { approvals: 1 } }),
  ],
  [
    'changes requested under a ruleset',
    'blocking',
    (github, repo) => addressed(github, repo, { ruleset: { approvals: 1 } }),
  ],
  [
    'changes requested by somebody who may bypass protection',
    'blocking',
    (github, repo) => addressed(github, repo, { protection: { approvals: 1 }, bypassers: ['you'] }),
  ],
  [
    'changes requested without write access',
    'normal',
    (github, repo) => addressed(github, repo, { protection: { approvals: 1 } }, { canPush: false }),
  ],
  [
    'changes requested where only a failing check blocks',
    'normal',
    (github, repo) => {
      addressed(github, repo, { protection: { checks: true } }).checks = 'FAILURE';
    },
  ],
  [
    'changes requested by the sole code owner',
    'blocking',
    (github, repo) =>
      addressed(github, repo, { protection: { codeOwners: true } }).requestReview('you', { asCodeOwner: true }),
  ],
  ['a question to the sole code owner', 'blocking', (github, repo) => codeOwned(github, repo, ['you'])],
  ['a question to one of two code owners', 'normal', (github, repo) => codeOwned(github, repo, ['you', 'alex'])],
  [
    'a question to a code owner beside an owning team',
    'normal',
    (github, repo) => codeOwned(github, repo, ['you', 'sample/core']),
  ],
  [
    'a question to a code owner whose fellow owner has only commented',
    'normal',
    (github, repo) => codeOwned(github, repo, ['you', 'alex']).review('alex', 'COMMENTED', 'Seen.'),
  ],
  [
    'changes requested where only an open thread blocks',
    'normal',
    (github, repo) => addressed(github, repo, { protection: { resolvedThreads: true } }).thread('alex', 'Why?'),
  ],
];
