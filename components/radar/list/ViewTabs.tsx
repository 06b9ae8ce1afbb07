import type { ComponentChildren, VNode } from 'preact';
import { RADAR } from '@/components/radar/strings';
import { Icon, type IconShape } from '@/components/ui/Icon';
import { countOf, VIEW_NAMES, type ViewName, viewOf } from '@/lib/features/radar/report/views';
import type { List } from './use-list';
import './view-tabs.css';

const ICONS: Record<ViewName, IconShape> = {
  awaiting: 'inbox',
  'to-review': { path: 'M5.5 4.5 2 8l3.5 3.5m5-7L14 8l-3.5 3.5' },
  promised: { path: 'M3.5 14V2.5h9l-2 3.25 2 3.25h-9' },
  waiting: 'clock',
  'not-sure': 'explain',
  hidden: { path: 'M2 3h12v3H2Zm1 3v7h10V6M6.5 8.5h3' },
};

/** The views with their counts. The inbox draws them as a sidebar where it has room. */
export function ViewTabs({ list, children }: { list: List; children?: ComponentChildren }): VNode {
  return (
    <nav class="views" aria-label={RADAR.views}>
      {VIEW_NAMES.map((view, index) => {
        const { name, short, about } = RADAR.lists[view];
        const count = list.isPartial ? '…' : countOf(list.lists[view]);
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
            <Icon shape={ICONS[view]} />
            <span class="name">{name}</span>
            <span class="short-name">{short}</span>
            <kbd class="key">{index + 1}</kbd>
            <span class={count ? 'total' : 'total none'}>{count}</span>
          </button>
        );
      })}
      {children}
    </nav>
  );
}
