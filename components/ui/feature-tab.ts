import type { VNode } from 'preact';
import type { PullTool } from '@/lib/core/page-links';
import type { Settings } from '@/lib/core/settings/types';
import type { IconShape } from './Icon';
import type { ListedPull } from './PullList';

/** What the dashboard has already read from the store when it opens a feature's tab. */
export interface TabContext {
  settings: Settings;
  pulls: ListedPull[];
  scanning: boolean;
}

/** An optional feature's tab. The dashboard's entrypoint lists them, so that the dashboard itself knows none. */
export interface FeatureTab {
  label: string;
  hash: string;
  icon: IconShape;
  /** What the feature does, for the "More tools" page. */
  about: string;
  /** While the feature is off, nothing links to its tab and it does nothing by itself. Its addresses still open. */
  isOn(settings: Settings): boolean;
  setOn(isOn: boolean): Promise<void>;
  /** Says what the feature's settings make it do by itself while it is on, if anything. */
  describeAutomatic?(settings: Settings): string | undefined;
  /** Until the user has connected an account, or also chosen a scope to scan, the first-run screen replaces the tab. */
  requires: 'account' | 'scope';
  /** The link to this tab that other tabs show beside each pull request. */
  pullTool?: PullTool;
  /** Reads the tab's data and returns its content, or undefined if the URL hash belongs to another tab. */
  load(hash: string, context: TabContext): Promise<VNode | undefined>;
}
