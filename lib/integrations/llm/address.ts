// Where an LLM's server is. Views use this too, so it needs no browser API.
import type { LlmSettings } from './types';

export type Server = Pick<LlmSettings, 'provider' | 'baseUrl'>;

export const ANTHROPIC_URL = 'https://api.anthropic.com';

export const serverUrlOf = ({ provider, baseUrl }: Server): string =>
  provider === 'anthropic' ? ANTHROPIC_URL : baseUrl;

/** Empty for settings that lack an address, as those from a backup can. */
export function originOf(server: Server): string {
  const url = serverUrlOf(server);
  return url && new URL(url).origin;
}

/** Plain HTTP is accepted only for this computer, so the scheme identifies a local server. */
export function isLocal(server: Server): boolean {
  return serverUrlOf(server).startsWith('http:');
}
