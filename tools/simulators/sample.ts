import type { Forge } from '@/lib/core/types/conversation';
import { HOUR } from '@/lib/core/utils/time';
import { AzureDevOpsSimulator } from './azure-devops';
import { GitHubSimulator } from './github';
import { GitLabSimulator } from './gitlab';
import type { Service } from './network';
import { addAzureDevOpsDay, addGitHubDay, addGitLabDay, ago, PLATFORM, SHOP, YOU } from './sample-day';
import { REFUNDS_BEFORE, REFUNDS_CHANGE } from './sample-review';
import { SHOP_BEFORE, SHOP_CHANGE } from './sample-shop';

/** A simulator with made-up people and pull requests, and what to type into the settings to see them. */
export interface Sample {
  service: Service;
  account: { forge: Forge; token: string; address?: string; organisation?: string };
  site: string;
  repositories: string[];
  /** A pull request with something to mark. */
  showcase: string;
  /** One that adds technical debt. */
  indebted?: string;
  /** The one that the scripted model can review. */
  reviewable?: string;
}

export function samples(): Sample[] {
  return [sampleGitHub(), sampleAzureDevOps(), sampleGitLab()];
}

function sampleAzureDevOps(): Sample {
  const azure = new AzureDevOpsSimulator();
  azure.signedIn = 'Sample User';
  azure.repository('Back Office/billing', { minimumReviewers: 1 });
  const showcase = addAzureDevOpsDay(azure, 'Back Office/billing', azure.signedIn);
  const account = {
    forge: 'azure-devops',
    token: azure.token(azure.signedIn, { writes: true }).value,
    address: azure.base,
  } as const;
  return {
    service: azure,
    account,
    site: 'dev.azure.com/sample-org',
    repositories: ['Back Office'],
    showcase,
  };
}

function sampleGitLab(): Sample {
  const gitlab = new GitLabSimulator();
  gitlab.user(YOU, { name: 'Sample User' });
  const project = 'sample-org/infra/monitoring';
  const showcase = addGitLabDay(gitlab, project);
  const account = { forge: 'gitlab', token: gitlab.token(YOU, { scopes: ['api'] }).value } as const;
  return { service: gitlab, account, site: 'gitlab.com', repositories: [project], showcase };
}

function sampleGitHub(): Sample {
  const github = new GitHubSimulator();
  const you = github.user(YOU, { name: 'Sample User' }).login;
  github.organisation('sample-org', { members: [you] });
  const shop = github.repository(SHOP, { private: true, protection: { approvals: 2 } }).name;
  const platform = github.repository(PLATFORM, { private: true }).name;

  github.commit(shop, SHOP_BEFORE);
  github.teams.set('sample-org/payments', [you]);
  const showcase = addGitHubDay(github);

  const old = github.pull(shop, {
    number: 371,
    title: 'Try a search index for products',
    author: you,
    draft: true,
    ...ago(400),
  });
  old.comment('sample-robin', 'Is this still planned for this quarter?', ago(120));

  const retries = github.pull(platform, {
    number: 79,
    title: 'Retry failed webhooks',
    author: 'sample-robin',
    ...ago(230),
  });
  for (const reviewer of ['sample-kim', 'sample-noor']) retries.requestReview(reviewer);
  github
    .pull(platform, { number: 87, title: 'Name the courier in e-mails', author: 'sample-noor', ...ago(33) })
    .review('sample-alex', 'APPROVED', '', ago(9));

  const exporting = github.pull(shop, {
    number: 421,
    title: 'Export orders as HTML',
    author: 'sample-alex',
    ...ago(4),
  });
  exporting.pushFiles(SHOP_CHANGE, ago(4));

  const payments = github.repository('sample-org/payments', { private: true }).name;
  github.commit(payments, { ...REFUNDS_BEFORE, 'orchestra-config.json': '{ "issue_tracker": "linear" }\n' });
  const partial = github.pull(payments, {
    number: 57,
    title: 'SHOP-1 Refund any amount',
    author: 'sample-noor',
    ...ago(3),
  });
  partial.pushFiles(REFUNDS_CHANGE, ago(3));

  const { value: token } = github.token(you, {
    scopes: null,
    permissions: ['contents', 'statuses', 'members', 'comments'],
    owner: 'sample-org',
    expiresAt: Date.now() + 90 * 24 * HOUR,
  });
  const account = { forge: 'github', token, organisation: 'sample-org' } as const;
  return {
    service: github,
    account,
    site: 'github.com',
    repositories: [shop, platform, payments],
    showcase,
    indebted: exporting.url,
    reviewable: partial.url,
  };
}
