import browser from 'webextension-polyfill';
import type { ModelSettings } from '../model/ai';

type Server = Pick<ModelSettings, 'provider' | 'baseUrl'>;

export const ANTHROPIC_URL = 'https://api.anthropic.com';

const THIS_COMPUTER = ['localhost', '127.0.0.1'];

/** Tidies a typed address. Plain HTTP would show the key and the code to the network, so it is for this computer only. */
export function readBaseUrl(typed: string): string | undefined {
  if (!URL.canParse(typed.trim())) return undefined;
  const { protocol, hostname, origin, pathname, username, password, search } = new URL(typed.trim());
  const isPrivate = protocol === 'https:' || (protocol === 'http:' && THIS_COMPUTER.includes(hostname));
  // A star would ask for permission for many hosts, and a secret in the address would be shown with it.
  if (!isPrivate || !/^[\w.-]+$/.test(hostname) || username || password || search) return undefined;
  return origin + pathname.replace(/(?:\/chat\/completions)?\/*$/, '');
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

function permissionFor({ provider, baseUrl }: Server): { origins: string[] } {
  const { protocol, hostname } = new URL(provider === 'anthropic' ? ANTHROPIC_URL : baseUrl);
  return { origins: [`${protocol}//${hostname}/*`] };
}

export function mayReach(server: Server): Promise<boolean> {
  return browser.permissions.contains(permissionFor(server));
}

/** Must be called straight from a click, before any `await`. */
export function askToReach(server: Server): Promise<boolean> {
  return browser.permissions.request(permissionFor(server));
}
