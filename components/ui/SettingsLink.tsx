import type { ComponentChildren, VNode } from 'preact';
import { PANEL_HASHES, type SettingsSection } from '@/lib/core/page-links';

interface Props {
  panel: SettingsSection;
  class?: string;
  children: ComponentChildren;
}

/** Opens the settings at one section, in a new tab so that what was typed or checked here stays. */
export function SettingsLink({ panel, ...props }: Props): VNode {
  return <a href={`/options.html${PANEL_HASHES[panel]}`} target="_blank" rel="noreferrer" {...props} />;
}
