import type { VNode } from 'preact';
import type { Entry } from '../../lib/report/report';
import { countLine, groupsOf, type View } from '../../lib/text/report';
import type { Delivery } from './Item';
import { PullCard } from './PullCard';

export function ReportGroups({ entries, view, ...delivery }: { entries: Entry[]; view: View } & Delivery): VNode {
  return (
    <div class="report">
      <p class="count-line">{countLine(entries, view)}</p>
      {groupsOf(entries).map((group) => (
        <section key={group.heading} class={group.blocking ? 'group blocking' : 'group'} aria-label={group.heading}>
          <header>
            <h2>{group.heading}</h2>
            <span>{group.entries.length}</span>
          </header>
          <ol>
            {group.entries.map((entry) => (
              <PullCard key={entry.pull.url} entry={entry} delivery={delivery} />
            ))}
          </ol>
        </section>
      ))}
    </div>
  );
}
