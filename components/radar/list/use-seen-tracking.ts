import type { RefObject } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Item } from '@/lib/features/radar/report/items';
import { isNew } from '@/lib/features/radar/report/report';
import type { Row } from '@/lib/features/radar/report/rows';
import type { List } from './use-list';

/** A request counts as seen once this share of its row is on screen. */
const MIN_VISIBLE_RATIO = 0.5;

/** Whether an item is a request of the report that had not been seen, or sent in a digest, when the page opened. */
export function isUnreported({ kind, comment }: Item, { name, ledger }: List): boolean {
  return (name === 'awaiting' || name === 'new') && kind === 'request' && isNew(comment, ledger);
}

/**
 * Records new requests as seen when their own rows come on screen, and not while they are folded or further down.
 * Returns the ref for the element that holds the rows.
 */
export function useSeenTracking(list: List, drawn: Row[]): RefObject<HTMLDivElement | null> {
  const root = useRef<HTMLDivElement>(null);
  const { current: recorded } = useRef(new Set<string>());
  // A provisional verdict may yet be withdrawn, so it is not recorded.
  const unseen = drawn.flatMap(({ item }) =>
    item?.kind === 'request' && !item.pull.provisional && isUnreported(item, list) ? item.comment : [],
  );
  const idOf = ({ key, contentHash }: (typeof unseen)[number]): string => key + contentHash;

  useEffect(() => {
    const waiting = new Map(unseen.filter((each) => !recorded.has(idOf(each))).map((each) => [each.key, each]));
    const requestIn = (row: Element): (typeof unseen)[number] | undefined =>
      waiting.get(row.getAttribute('data-key') ?? '');
    const observer = new IntersectionObserver(
      (entries) => {
        const visible = entries.filter(({ intersectionRatio }) => intersectionRatio >= MIN_VISIBLE_RATIO);
        const seen = visible.flatMap(({ target }) => requestIn(target) ?? []);
        for (const { target } of visible) observer.unobserve(target);
        for (const request of seen) recorded.add(idOf(request));
        if (seen.length) list.actions.markSeen(seen);
      },
      { threshold: MIN_VISIBLE_RATIO },
    );
    for (const row of root.current?.querySelectorAll('[data-key]') ?? []) if (requestIn(row)) observer.observe(row);
    return () => observer.disconnect();
  }, [unseen.map(idOf).join()]);
  return root;
}
