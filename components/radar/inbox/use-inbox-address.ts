import { useEffect } from 'preact/hooks';
import type { List } from '@/components/radar/list/use-list';
import { isInboxHash } from '@/lib/core/page-links';
import { inboxHash, parseInboxHash } from '@/lib/features/radar/inbox-address';

/** Keeps the user's place in the page's address, for a reload and for the way back from another tab. */
export function useInboxAddress({ name, cursor, openThread }: List): void {
  const key = cursor.current?.key;
  useEffect(() => {
    // The inbox stays on screen for a moment after the address has moved on to another tab.
    if (isInboxHash(location.hash)) history.replaceState(null, '', inboxHash({ name, key }));
  }, [name, key]);

  // The popup sends an inbox that is already open to an item.
  useEffect(() => {
    const onHashChange = ({ newURL }: HashChangeEvent): void => {
      const address = parseInboxHash(new URL(newURL).hash);
      if (address.key) openThread(address);
    };
    window.addEventListener('hashchange', onHashChange);
    return () => window.removeEventListener('hashchange', onHashChange);
  });
}
