import type { SiteAddress } from '../model/account';
import type { Addresses } from '../model/addresses';
import type { Forge, PullAddress } from '../model/conversation';
import { azureDevOps } from './azure-devops';
import { github } from './github';
import { gitlab } from './gitlab';
import { toUrl } from './paths';

export const ADDRESSES: Record<Forge, Addresses> = { 'azure-devops': azureDevOps, gitlab, github };

export function parsePullAddress(url: string): PullAddress | null {
  if (!url.startsWith('https://')) return null;
  return Object.values(ADDRESSES).reduce<PullAddress | null>(
    (found, forge) => found ?? forge.parsePull(new URL(url)),
    null,
  );
}

/** Only HTTPS, because a token goes with every request. */
export function parseSite(forge: Forge, typed: string): SiteAddress | null {
  const url = toUrl(typed);
  return url?.protocol === 'https:' && /^[\w.-]+$/.test(url.hostname) ? ADDRESSES[forge].parseSite(url) : null;
}

/** The match pattern of a URL's host. It has no port, which not every browser allows in one. */
export function patternOf(url: string): string {
  return `https://${new URL(url).hostname}/*`;
}

/** The hosts that an account needs permission for: its pages and its API. */
export function originsOf(address: SiteAddress): string[] {
  return [...new Set([address.baseUrl, ADDRESSES[address.forge].apiUrl(address)].map(patternOf))];
}
