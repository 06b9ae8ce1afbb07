import browser from 'webextension-polyfill';
import { permissionFor, readServerUrl } from '../addresses/servers';
import type { ModelSettings } from '../model/ai';

type Server = Pick<ModelSettings, 'provider' | 'baseUrl'>;

export const ANTHROPIC_URL = 'https://api.anthropic.com';

export function readBaseUrl(typed: string): string | undefined {
  const url = readServerUrl(typed);
  // A secret in the query would be shown with the address.
  return url && !url.search ? url.origin + url.pathname.replace(/(?:\/chat\/completions)?\/*$/, '') : undefined;
}

/** Some services have their version further up the path, as in `/v1beta/openai`. */
export function completionsUrl(baseUrl: string): string {
  const { origin, pathname } = new URL(baseUrl);
  const path = pathname.replace(/\/+$/, '');
  return `${origin}${path}${/\/v\d\w*(?:\/|$)/.test(path) ? '' : '/v1'}/chat/completions`;
}

export function isSameServer(one: Server, other: Server): boolean {
  const originOf = ({ provider, baseUrl }: Server): string | undefined =>
    provider === 'anthropic' ? provider : readBaseUrl(baseUrl) && new URL(baseUrl.trim()).origin;
  return originOf(one) === originOf(other);
}

const urlOf = ({ provider, baseUrl }: Server): string => (provider === 'anthropic' ? ANTHROPIC_URL : baseUrl);

export function mayReach(server: Server): Promise<boolean> {
  return browser.permissions.contains(permissionFor(urlOf(server)));
}

/** Must be called straight from a click, before any `await`. */
export function askToReach(server: Server): Promise<boolean> {
  return browser.permissions.request(permissionFor(urlOf(server)));
}
