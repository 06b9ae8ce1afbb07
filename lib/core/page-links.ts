import type { Settings } from './settings/types';
import type { PullRef } from './types/conversation';

/** The URL hash of each section of the settings page, in the order of its navigation. */
export const SECTION_HASHES = {
  accounts: '#accounts',
  scans: '#scans',
  people: '#people',
  channels: '#channels',
  model: '#model',
  data: '#data',
};

export type SettingsSection = keyof typeof SECTION_HASHES;
export const SETTINGS_SECTIONS = Object.keys(SECTION_HASHES) as SettingsSection[];

/** The URL hash of the dashboard's page that turns the optional features on and off. */
export const TOOLS_HASH = '#tools';

const REPLACE_TOKEN = 'replace-token';

/** The settings' form that replaces an account's token with one that can reply. */
export function replaceTokenUrl(accountId: string): string {
  return `/options.html${hashFor(REPLACE_TOKEN, accountId)}`;
}

export function isReplaceTokenHash(hash: string, accountId: string): boolean {
  return linkIn(hash, REPLACE_TOKEN) === accountId;
}

/** The name of a dashboard tab whose address holds the link to a pull request, or to one of its comments. */
export type LinkedTab = string;

/** A dashboard tab that works on one pull request. Lists link to it, and so can the pull request's own page. */
export interface PullTool {
  tab: LinkedTab;
  label: string;
  isShownOnPullPages(settings: Settings): boolean;
  /**
   * Set for a tool that can work on only some pull requests. It resolves to false while the answer is unknown. Finding
   * out may cost requests, unless `isCacheOnly` is set or `signal` aborts before they begin.
   */
  appliesTo?(pull: PullRef, options: { isCacheOnly?: boolean; signal?: AbortSignal }): Promise<boolean>;
}

/** Returns the URL hash `#TAB=LINK`, which opens a dashboard tab at a pull request. */
export function hashFor(tab: LinkedTab, link = ''): string {
  return `#${new URLSearchParams({ [tab]: link })}`;
}

/** Whether a URL hash of the dashboard is one of the inbox's. */
export function isInboxHash(hash: string): boolean {
  return hash.length <= 1 || linkIn(hash, 'inbox') !== null;
}

export function dashboardUrl(tab: LinkedTab, link: string): string {
  return `/dashboard.html${hashFor(tab, link)}`;
}

/** Returns the link that a URL hash holds for a tab, or null if the hash belongs to another tab. */
export function linkIn(hash: string, tab: LinkedTab): string | null {
  return new URLSearchParams(hash.slice(1)).get(tab);
}
