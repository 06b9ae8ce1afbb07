import type { VNode } from 'preact';
import type { List } from '@/components/radar/list/use-list';
import { RADAR } from '@/components/radar/strings';
import { FilterSelect } from '@/components/ui/FilterSelect';
import type { Filters } from '@/lib/features/radar/report/filters';
import { itemsOn, peopleOf } from '@/lib/features/radar/report/items';
import { isFollowed } from '@/lib/features/radar/report/scope';
import { FORGES } from '@/lib/integrations/forges/descriptions';

const TEXT = RADAR.filters;

export function FilterBar({ list: { filters, setFilters, snapshot } }: { list: List }): VNode {
  const items = snapshot.pulls.filter((pull) => isFollowed(pull, snapshot)).flatMap(itemsOn);
  const repositories = items.map(({ pull }) => pull.repository);

  const renderFilter = (name: Exclude<keyof Filters, 'search'>, options: [value: string, label: string][]): VNode => (
    <FilterSelect
      text={TEXT[name]}
      chosen={filters[name]}
      options={options}
      choose={(value) => setFilters({ ...filters, [name]: value })}
    />
  );

  return (
    <fieldset class="filters" aria-label={TEXT.label}>
      {renderFilter('whose', [
        ['mine', TEXT.whose.mine],
        ['others', TEXT.whose.others],
      ])}
      {renderFilter(
        'person',
        items.flatMap(peopleOf).map((handle) => [handle, handle]),
      )}
      {renderFilter(
        'forge',
        repositories.map(({ forge }) => [forge, FORGES[forge].name]),
      )}
      {renderFilter(
        'repository',
        repositories.map(({ url, name }) => [url, name]),
      )}
    </fieldset>
  );
}
