import {
  encodeFilePath,
  matchPullAddress,
  segmentsOf,
  segmentsUnder,
  toSiteAddress,
} from '@/lib/integrations/forges/common/urls';
import type { ForgeUrls } from '@/lib/integrations/forges/types';

const OWNER = /^[a-z\d][\w-]{0,38}$/i;
const REPOSITORY = /^(?!\.+$)[\w.-]{1,100}$/;
/** First path segments that are GitHub's own pages, and so cannot be an owner's name. */
const RESERVED = new Set(['orgs', 'users', 'settings', 'notifications', 'topics', 'marketplace', 'sponsors']);

export const github: ForgeUrls = {
  publicHost: 'github.com',
  serversHavePaths: false,

  // Removes `www.` or `api.` from the hosts of GitHub's own services.
  parseSite: ({ host }) =>
    toSiteAddress('github', `https://${host.replace(/^(?:www|api)\.(?=github\.com$|.+\.ghe\.com$)/, '')}`),

  parseRepository(typed, site) {
    const fromUrl = segmentsUnder(typed, site);
    const [owner = '', repository = '', page] = fromUrl ?? segmentsOf(typed.trim());
    const name = repository.replace(/\.git$/i, '');
    const isName = OWNER.test(owner) && !RESERVED.has(owner.toLowerCase()) && REPOSITORY.test(name);
    // A URL may go on to a page of the repository, but a typed name must be just `owner/repo`.
    return isName && (fromUrl || !page) ? `${owner}/${name}` : null;
  },

  parsePull: (url) => matchPullAddress('github', url, /^(\/[\w-]+\/[\w.-]+)\/pull\/(\d{1,9})(?:\/|$)/),

  fileUrl: (repositoryUrl, commit, path, line) => `${repositoryUrl}/blob/${commit}/${encodeFilePath(path)}#L${line}`,

  apiUrl: ({ host }) =>
    host === 'github.com' || host.endsWith('.ghe.com') ? `https://api.${host}` : `https://${host}/api/v3`,

  // The link names no owner: with `target_name`, GitHub's form can show an organisation and issue a personal token.
  newTokenUrl({ site }, access) {
    const level = access === 'reply' ? 'write' : 'read';
    const query = new URLSearchParams({
      name: 'PR Feedback Radar',
      description:
        access === 'reply'
          ? 'Reads pull request conversations, and sends your replies.'
          : 'Reads pull request conversations.',
      expires_in: '90',
      pull_requests: level,
      contents: level,
      statuses: 'read',
    });
    return `${site}/settings/personal-access-tokens/new?${query}`;
  },
};

/** Reads an organisation's name, with or without `@`, or the URL of its page. */
export function parseOrganisation(typed: string, site: string): string | null {
  const [first = '', second = ''] = segmentsUnder(typed, site) ?? segmentsOf(typed.trim().replace(/^@/, ''));
  const name = first.toLowerCase() === 'orgs' ? second : first;
  return OWNER.test(name) ? name : null;
}

export function pullUrl(repositoryUrl: string, number: number): string {
  return `${repositoryUrl}/pull/${number}`;
}

const ANCHORS = { 'issue-comment': 'issuecomment-', review: 'pullrequestreview-', 'review-comment': 'discussion_r' };

export type CommentKind = keyof typeof ANCHORS;

/** A comment's stored id, such as `issue-comment|123`. */
export function commentId(kind: CommentKind, databaseId: string | number): string {
  return `${kind}|${databaseId}`;
}

/** The element id of a comment on the Conversation page, which is also the hash of its link. */
export function commentAnchor(id: string): string {
  const [kind, databaseId] = id.split('|');
  return `${ANCHORS[kind as CommentKind]}${databaseId}`;
}

export function newClassicTokenUrl(site: string): string {
  const query = new URLSearchParams({ scopes: 'repo,read:org', description: 'PR Feedback Radar' });
  return `${site}/settings/tokens/new?${query}`;
}

export function tokenListUrl(site: string, fineGrained: boolean): string {
  return `${site}/settings/${fineGrained ? 'personal-access-tokens' : 'tokens'}`;
}
