import type { ComponentChildren, VNode } from 'preact';
import { SECTION_HASHES, type SettingsSection } from '@/lib/core/page-links';

interface Props {
  section: SettingsSection;
  class?: string;
  children: ComponentChildren;
}

/** Opens the settings at one section, in a new tab so that what was typed or checked here stays. */
export function SettingsLink({ section, ...props }: Props): VNode {
  return <a href={`/options.html${SECTION_HASHES[section]}`} target="_blank" rel="noreferrer" {...props} />;
}
