import type { ComponentChildren, VNode } from 'preact';
import { RADAR } from '@/components/radar/strings';
import { countOf, VIEW_NAMES, viewOf } from '@/lib/features/radar/report/views';
import type { List } from './use-list';

/** The views with their counts. The inbox draws them as a sidebar where it has room. */
export function ViewTabs({ list, children }: { list: List; children?: ComponentChildren }): VNode {
  return (
    <nav class="views" aria-label={RADAR.views}>
      {VIEW_NAMES.map((view, index) => {
        const { name, short, about } = RADAR.lists[view];
        const count = countOf(list.lists[view]);
        return (
          <button
            key={view}
            type="button"
            class="view"
            aria-label={`${name} ${count}`}
            aria-pressed={viewOf(list.name) === view}
            aria-keyshortcuts={String(index + 1)}
            title={`${about} (${index + 1})`}
            onClick={() => list.show(view)}
          >
            <kbd class="key">{index + 1}</kbd>
            <span class="name">{name}</span>
            <span class="short-name">{short}</span>
            <span class={count ? 'total' : 'total none'}>{count}</span>
          </button>
        );
      })}
      {children}
    </nav>
  );
}
