import type { PullAddress } from '../model/conversation';

export const GITHUB = 'github.com';

const OWNER = /^[a-z\d][\w-]{0,38}$/i;
const REPOSITORY = /^(?!\.+$)[\w.-]{1,100}$/;
/** First path segments that are pages of GitHub's own. */
const RESERVED = new Set(['orgs', 'users', 'settings', 'notifications', 'topics', 'marketplace', 'sponsors']);

/** The path after the host of a web, SSH or clone address, or the text itself if it names no host. */
function pathOf(typed: string): string[] {
  const path = typed.replace(/^(?:[a-z+]+:\/\/)?(?:[^@/]+@)?(?:www\.|ssh\.)?github\.com(?::\d+\/|[:/])/i, '');
  const segments = (path.split(/[?#]/)[0] ?? '').split('/').filter(Boolean);
  // Extra segments are a page of the repository only when they came with GitHub's host.
  return path === typed && segments.length > 2 ? [] : segments;
}

/** Reads `owner/repo`, `owner/repo#12`, or a web, pull request or clone URL. */
export function parseRepository(typed: string): string | null {
  const [owner = '', repository = ''] = pathOf(typed.trim());
  const name = repository.replace(/\.git$/i, '');
  return OWNER.test(owner) && !RESERVED.has(owner.toLowerCase()) && REPOSITORY.test(name) ? `${owner}/${name}` : null;
}

/** Reads an organisation's name, with or without `@`, or the URL of its page. */
export function parseOrganisation(typed: string): string | null {
  const [first = '', second = ''] = pathOf(typed.trim().replace(/^@/, ''));
  const name = first.toLowerCase() === 'orgs' ? second : first;
  return OWNER.test(name) ? name : null;
}

export function parsePullAddress(url: string): PullAddress | null {
  const [, repository, number] =
    /^https:\/\/github\.com\/([\w-]+\/[\w.-]+)\/pull\/(\d{1,9})(?:[/?#]|$)/i.exec(url) ?? [];
  return repository && number ? { host: GITHUB, repository, number: Number(number) } : null;
}

export function repositoryUrl(host: string, name: string): string {
  return `https://${host}/${name}`;
}

export function pullUrl({ host, repository, number }: PullAddress): string {
  return `${repositoryUrl(host, repository)}/pull/${number}`;
}

const ANCHORS = { 'issue-comment': 'issuecomment-', review: 'pullrequestreview-', 'review-comment': 'discussion_r' };

export type CommentKind = keyof typeof ANCHORS;

export function commentId(kind: CommentKind, databaseId: string | number): string {
  return `${kind}|${databaseId}`;
}

/** The element id of a comment on the Conversation page, which is also the hash of its link. */
export function commentAnchor(id: string): string {
  const [kind, databaseId] = id.split('|');
  return `${ANCHORS[kind as CommentKind]}${databaseId}`;
}

export function newTokenUrl(host: string, organisation: string | null): string {
  const query = new URLSearchParams({
    name: 'PR Feedback Radar',
    description: 'Reads pull request conversations. Never writes.',
    expires_in: '90',
    pull_requests: 'read',
    contents: 'read',
    statuses: 'read',
    // GitHub refuses an organisation permission on a token for a personal account.
    ...(organisation && { target_name: organisation, members: 'read' }),
  });
  return `https://${host}/settings/personal-access-tokens/new?${query}`;
}

export function newClassicTokenUrl(host: string): string {
  const query = new URLSearchParams({ scopes: 'repo,read:org', description: 'PR Feedback Radar' });
  return `https://${host}/settings/tokens/new?${query}`;
}

export function tokenListUrl(host: string, fineGrained: boolean): string {
  return `https://${host}/settings/${fineGrained ? 'personal-access-tokens' : 'tokens'}`;
}
