import type { PullRef } from '@/lib/core/types/conversation';

/** Where a comment's picture is, or null if that is not on the web. */
export function pictureUrl(source: string, { url, repository }: Pick<PullRef, 'url' | 'repository'>): URL | null {
  // GitLab writes an upload's path from the project's root, and not from the host's.
  const address = source.startsWith('/uploads/') ? repository.url + source : source;
  const parsed = source && URL.canParse(address, url) ? new URL(address, url) : null;
  return parsed && /^https?:$/.test(parsed.protocol) ? parsed : null;
}
