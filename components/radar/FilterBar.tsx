import type { Signal } from '@preact/signals';
import type { VNode } from 'preact';
import type { Snapshot } from '../../lib/model/records';
import type { Filters } from '../../lib/report/filters';
import { FORGES } from '../../lib/report/forges';
import { isFollowed } from '../../lib/report/scope';
import { RADAR } from '../../lib/text/radar';
import { moveFocus } from './focus';

const TEXT = RADAR.filters;

export function SearchField({ filters }: { filters: Signal<Filters> }): VNode {
  return (
    <input
      type="search"
      aria-label={TEXT.search}
      placeholder={TEXT.search}
      value={filters.value.search}
      onInput={({ currentTarget }) => (filters.value = { ...filters.value, search: currentTarget.value })}
      onKeyDown={(event) => {
        if (event.isComposing || (event.key !== 'Enter' && event.key !== 'ArrowDown')) return;
        event.preventDefault();
        event.currentTarget.blur();
        moveFocus(1);
      }}
    />
  );
}

export function FilterBar({ filters, snapshot }: { filters: Signal<Filters>; snapshot: Snapshot }): VNode {
  const open = snapshot.pulls
    .filter((pull) => isFollowed(pull, snapshot))
    .flatMap(({ repository, verdict }) =>
      verdict.requests.flatMap(({ closure, asker }) => (closure ? [] : { repository, asker })),
    );

  const choice = (name: Exclude<keyof Filters, 'search'>, options: [value: string, label: string][]): VNode => {
    const chosen = filters.value[name];
    // A choice stays on offer after its last request has gone, or the list would be filtered by nothing visible.
    const offered = new Map([...(chosen ? [[chosen, chosen] as const] : []), ...options]);
    return (
      <select
        aria-label={TEXT[name].label}
        class={chosen && 'chosen'}
        value={chosen}
        onChange={({ currentTarget }) => (filters.value = { ...filters.value, [name]: currentTarget.value })}
      >
        <option value="">{TEXT[name].any}</option>
        {[...offered]
          .sort((a, b) => a[1].localeCompare(b[1]))
          .map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
      </select>
    );
  };

  return (
    <fieldset class="filters" aria-label={TEXT.label}>
      {choice('whose', [
        ['mine', TEXT.whose.mine],
        ['others', TEXT.whose.others],
      ])}
      {choice(
        'person',
        open.map(({ asker }) => [asker, asker]),
      )}
      {choice(
        'forge',
        open.map(({ repository: { forge } }) => [forge, FORGES[forge].name]),
      )}
      {choice(
        'repository',
        open.map(({ repository: { url, name } }) => [url, name]),
      )}
    </fieldset>
  );
}
