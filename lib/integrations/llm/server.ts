import browser from 'webextension-polyfill';
import { permissionFor, readServerUrl } from '@/lib/core/security/server-urls';
import { type Server, serverUrlOf } from './address';

const AZURE_HOST = /\.(?:openai|cognitiveservices|services\.ai)\.azure\.com$/;

export function isAzureOpenAi({ hostname }: URL): boolean {
  return AZURE_HOST.test(hostname);
}

/** Normalises a typed address, dropping any final `/chat/completions`. Returns undefined if it is not acceptable. */
export function parseBaseUrl(input: string): string | undefined {
  const url = readServerUrl(input);
  // Azure's portal gives a deployment's address with a dated version, which its v1 API does not need.
  if (url && isAzureOpenAi(url)) url.searchParams.delete('api-version');
  // An address with a query is rejected, because a secret in the query would be displayed with the address.
  return url && !url.search ? url.origin + url.pathname.replace(/(?:\/chat\/completions)?\/*$/, '') : undefined;
}

/** Adds `/v1` unless the path already has a version, which need not be at its end, as in `/v1beta/openai`. */
export function completionsUrl(baseUrl: string): string {
  const url = new URL(baseUrl);
  const { origin } = url;
  const path = url.pathname.replace(/\/+$/, '');
  if (isAzureOpenAi(url) && !path.endsWith('/openai/v1')) return `${origin}/openai/v1/chat/completions`;
  return `${origin}${path}${/\/v\d\w*(?:\/|$)/.test(path) ? '' : '/v1'}/chat/completions`;
}

export function isSameServer(one: Server, other: Server): boolean {
  const originOf = ({ provider, baseUrl }: Server): string | undefined =>
    provider === 'anthropic' ? provider : parseBaseUrl(baseUrl) && new URL(baseUrl.trim()).origin;
  return originOf(one) === originOf(other);
}

export function hasHostPermission(server: Server): Promise<boolean> {
  return browser.permissions.contains(permissionFor(serverUrlOf(server)));
}

/** Must be called straight from a click, before any `await`. */
export function requestHostPermission(server: Server): Promise<boolean> {
  return browser.permissions.request(permissionFor(serverUrlOf(server)));
}
