import {
  encodeFilePath,
  matchPullAddress,
  segmentsOf,
  segmentsUnder,
  toSiteAddress,
} from '@/lib/integrations/forges/common/urls';
import type { ForgeUrls } from '@/lib/integrations/forges/types';

export const gitlab: ForgeUrls = {
  publicHost: 'gitlab.com',
  serversHavePaths: true,

  parseSite({ host, pathname }) {
    // A self-hosted server is assumed to be at the root of its host, or at the customary `/gitlab`.
    const root = !/^(?:www\.)?gitlab\.com$/.test(host) && /^\/gitlab(?:\/|$)/.test(pathname) ? '/gitlab' : '';
    return toSiteAddress('gitlab', `https://${host.replace(/^www\.(?=gitlab\.com$)/, '')}${root}`);
  },

  parseRepository(typed, site) {
    const fromUrl = segmentsUnder(typed, site);
    // Text with a colon or an `@` is a web or clone URL, here one of another site.
    if (!fromUrl && /[:@]/.test(typed)) return null;
    // A typed name may end in a reference to a merge request, as in `group/project!12`.
    const segments = fromUrl ?? segmentsOf(typed.trim().replace(/!\d+$/, ''));
    // Groups nest, so a project's path has two or more segments. It ends at the `/-/` that starts the project's pages.
    const path = segments.includes('-') ? segments.slice(0, segments.indexOf('-')) : segments;
    return path.length > 1 && path.every((segment) => /^\w[\w.+-]*$/.test(segment))
      ? path.join('/').replace(/\.git$/i, '')
      : null;
  },

  parsePull: (url) => matchPullAddress('gitlab', url, /^(\/.+)\/-\/merge_requests\/(\d{1,9})(?:\/|$)/),

  fileUrl: (repositoryUrl, commit, path, line) => `${repositoryUrl}/-/blob/${commit}/${encodeFilePath(path)}#L${line}`,

  apiUrl: ({ site }) => `${site}/api/v4`,

  newTokenUrl: ({ site }, access) =>
    `${site}/-/user_settings/personal_access_tokens?${new URLSearchParams({ name: 'PR Feedback Radar', scopes: access === 'reply' ? 'api' : 'read_api' })}`,
};

export function pullUrl(projectUrl: string, number: number): string {
  return `${projectUrl}/-/merge_requests/${number}`;
}

/** A note's stored id, such as `note|123`. */
export function commentId(note: number): string {
  return `note|${note}`;
}

/** The element id of a note, which is also the hash of its link. */
export function commentAnchor(id: string): string {
  return id.replace('|', '_');
}
