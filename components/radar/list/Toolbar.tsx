import type { ComponentChildren, TargetedKeyboardEvent, VNode } from 'preact';
import { RADAR } from '@/components/radar/strings';
import { IconButton } from '@/components/ui/IconButton';
import { linkSearchedFor } from '@/lib/features/radar/report/filters';
import { isSingle } from '@/lib/features/radar/report/rows';
import { countOf, findItem, viewOf } from '@/lib/features/radar/report/views';
import type { List } from './use-list';
import { awaitingFiltersOf, runOnSelection } from './use-list-keys';
import './toolbar.css';

/** The search field and the filters of Awaiting, or, while items are selected, what can be done to them. */
export function Toolbar({ list, children }: { list: List; children?: ComponentChildren }): VNode {
  if (list.selection.items.length) return <SelectionBar list={list} />;
  return (
    <div class="toolbar">
      <SearchField list={list} />
      {viewOf(list.name) === 'awaiting' &&
        awaitingFiltersOf(list).map((filter) => {
          const { name, short, about } = RADAR.lists[filter];
          const count = list.isPartial ? '…' : countOf(list.lists[filter]);
          return (
            <button
              key={filter}
              type="button"
              class="filter-chip"
              aria-label={`${name} ${count}`}
              aria-pressed={list.name === filter}
              title={about}
              onClick={() => list.show(list.name === filter ? 'awaiting' : filter)}
            >
              {short} {count !== 0 && <b>{count}</b>}
            </button>
          );
        })}
      {children}
    </div>
  );
}

function SearchField({ list: { filters, setFilters, cursor, actions, lists, show } }: { list: List }): VNode {
  const firstKey = cursor.allRows.find(isSingle)?.key;
  const onKeyDown = (event: TargetedKeyboardEvent<HTMLInputElement>): void => {
    const { key, currentTarget: field } = event;
    if (event.isComposing || !['Enter', 'ArrowDown', 'Escape'].includes(key)) return;
    // Escape would also close the popup.
    event.preventDefault();
    const link = linkSearchedFor(filters);
    const isElsewhere = key === 'Enter' && !firstKey && field.value.trim();
    const match = isElsewhere && findItem(lists, () => true);
    if (match) show(match.name, match.key);
    else if (isElsewhere && link) actions.explain(link);
    else if (key !== 'Escape') cursor.moveTo(firstKey);
    else if (field.value) setFilters({ ...filters, search: '' });
    else cursor.moveTo(cursor.current?.key ?? firstKey);
  };
  return (
    <input
      type="search"
      aria-label={RADAR.filters.search}
      placeholder={RADAR.filters.search}
      value={filters.search}
      onInput={({ currentTarget }) => setFilters({ ...filters, search: currentTarget.value })}
      onKeyDown={onKeyDown}
    />
  );
}

function SelectionBar({ list }: { list: List }): VNode {
  const { selection, commands } = list;
  return (
    <fieldset class="toolbar selection" aria-label={RADAR.selection.label}>
      <b aria-live="polite">{RADAR.selection.count(selection.items.length)}</b>
      {commands
        .filter(({ isForOneItem }) => !isForOneItem)
        .map((command) => (
          <IconButton
            key={command.key}
            icon={command.icon}
            label={command.label}
            shortcut={command.key}
            onClick={() => runOnSelection(command, list)}
          />
        ))}
      <button type="button" class="link" title={RADAR.selection.clearAbout} onClick={selection.clear}>
        {RADAR.selection.clear}
      </button>
    </fieldset>
  );
}
