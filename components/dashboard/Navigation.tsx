import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { useKeyboardShortcuts } from '@/components/radar/use-keyboard-shortcuts';
import type { FeatureTab } from '@/components/ui/feature-tab';
import { Icon } from '@/components/ui/Icon';
import { isInboxHash, TOOLS_HASH } from '@/lib/core/page-links';
import { MORE_TOOLS, MASTHEAD as TEXT } from './strings';

interface Props {
  /** The name of the radar's tab that is shown, or the hash of a feature's. */
  current: string | undefined;
  features: FeatureTab[];
}

export function Navigation({ current, features }: Props): VNode {
  const lastInboxHash = useLastInboxHash();
  useKeyboardShortcuts(current === 'explain' ? { Escape: () => location.assign(lastInboxHash) } : {});
  if (current === 'explain') {
    return (
      <nav class="tabs" aria-label={TEXT.nav}>
        <a href={lastInboxHash} title={`${TEXT.back} (Esc)`} aria-keyshortcuts="Escape">
          <Icon shape="back" /> {TEXT.back}
        </a>
        <span aria-current="page">{TEXT.explain}</span>
      </nav>
    );
  }
  const renderTab = (label: string, hash: string, isCurrent: boolean, kind?: string): VNode => (
    <a key={hash} class={kind} href={hash} aria-current={isCurrent && 'page'}>
      {label}
    </a>
  );
  return (
    <nav class="tabs" aria-label={TEXT.nav}>
      {renderTab(TEXT.inbox, '#inbox', current === 'inbox')}
      {renderTab(TEXT.digest, '#digest', current === 'digest')}
      {features.map(({ label, hash }) => renderTab(label, hash, current === hash, 'feature'))}
      {renderTab(MORE_TOOLS.heading, TOOLS_HASH, current === 'tools', 'feature')}
    </nav>
  );
}

/** Returns the address at which the inbox was left, so that going back to it keeps its view and selection. */
function useLastInboxHash(): string {
  const [lastHash, setLastHash] = useState('');
  useEffect(() => {
    const remember = ({ oldURL }: HashChangeEvent): void => {
      const { hash } = new URL(oldURL);
      if (isInboxHash(hash)) setLastHash(hash);
    };
    addEventListener('hashchange', remember);
    return () => removeEventListener('hashchange', remember);
  }, []);
  return lastHash || '#inbox';
}
