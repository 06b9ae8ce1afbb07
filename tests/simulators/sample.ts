import { GitHubSimulator } from './github/index';

const HOUR = 3_600_000;

/** The demo's made-up team and pull requests. */
export function sampleGitHub(): { github: GitHubSimulator; token: string; repositories: string[]; showcase: string } {
  const github = new GitHubSimulator();
  const you = github.user('sample-you', { name: 'Sample User' }).login;
  const ago = (hours: number): { createdAt: number } => ({ createdAt: Date.now() - hours * HOUR });
  github.organisation('sample-org', { members: [you] });
  const shop = github.repository('sample-org/shop', { private: true, protection: { approvals: 2 } }).name;
  const platform = github.repository('sample-org/platform', { private: true }).name;

  const refunds = github.pull(shop, { number: 412, title: 'Refund partial orders', author: 'sample-alex', ...ago(75) });
  refunds.review(you, 'CHANGES_REQUESTED', 'A refund can exceed what was paid. Please cap it.', ago(52));
  refunds.comment('sample-alex', 'Refunds are capped now, with a test. Could you take another look?', ago(27));
  refunds.requestReview(you);

  const queue = github.pull(platform, {
    number: 88,
    title: 'Move invoices to the new queue',
    author: 'sample-kim',
    ...ago(30),
  });
  queue.comment(
    'sample-kim',
    `@${you} is the message format final? I can't start the consumer until you confirm.`,
    ago(5),
  );

  const totals = github.pull(shop, { number: 418, title: 'Cache order totals', author: you, ...ago(50) });
  totals.comment(
    github.user('sample-ci[bot]', { type: 'Bot' }),
    `@${you} could you check the coverage report?`,
    ago(49),
  );
  totals.thread('sample-kim', 'What clears this when `applyDiscount` runs?', {
    path: 'src/orders/totals.ts',
    ...ago(46),
  });
  const naming = totals.thread('sample-alex', 'Why a second map?', { path: 'src/orders/cache.ts', ...ago(45) });
  totals.reply(naming, you, 'The first is keyed by customer.', ago(44));
  totals.reply(naming, 'sample-alex', 'Makes sense, thanks.', ago(43));
  totals.thread('sample-alex', 'nit: `sum` would be shorter, feel free to ignore.', {
    path: 'src/orders/cache.ts',
    ...ago(42),
  });
  totals.comment('sample-alex', 'Please add the new setting to the runbook.', ago(3));

  const logs = github.pull(platform, {
    number: 91,
    title: 'Keep audit logs for longer',
    author: 'sample-robin',
    ...ago(8),
  });
  const period = logs.thread(you, 'Thirty days is too short for an audit.', {
    path: 'config/retention.yml',
    ...ago(6),
  });
  logs.reply(period, 'sample-robin', 'Which do you prefer, 90 days or a year?', ago(1));

  github
    .pull(platform, { number: 93, title: 'Upgrade the base image', author: 'sample-kim', ...ago(2) })
    .requestReview(you);
  const old = github.pull(shop, {
    number: 371,
    title: 'Try a search index for products',
    author: you,
    draft: true,
    ...ago(400),
  });
  old.comment('sample-robin', 'Is this still planned for this quarter?', ago(120));

  const { value: token } = github.token(you, {
    scopes: null,
    owner: 'sample-org',
    expiresAt: Date.now() + 90 * 24 * HOUR,
  });
  return { github, token, repositories: [shop, platform], showcase: totals.url };
}
