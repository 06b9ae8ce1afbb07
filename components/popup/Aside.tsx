import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Report } from '../../lib/report/report';
import { PullCard, PullHeading } from './PullCard';

/** The folded lists beside the report, which reach neither the badge nor New. */
export function Aside({ report: { notSure, older, viaTeam, reviewRequested } }: { report: Report }): VNode | null {
  const opened = useSignal<string | null>(null);
  const aside = useRef<HTMLElement>(null);
  useEffect(() => {
    if (opened.value) aside.current?.scrollIntoView();
  }, [opened.value]);

  const lists = [
    {
      name: 'Not sure',
      about: 'These may await you. The wording leaves it open.',
      rows: notSure.map((entry) => <PullCard key={entry.pull.url} entry={entry} />),
    },
    {
      name: 'Older',
      about: 'Requests on pull requests that were opened before your window.',
      rows: older.map((entry) => <PullCard key={entry.pull.url} entry={entry} />),
    },
    {
      name: 'Via a team',
      about: 'Asked of a team of yours. An answer from anybody closes it.',
      rows: viaTeam.map((entry) => <PullCard key={entry.pull.url} entry={entry} />),
    },
    {
      name: 'Review requested',
      about: 'Your review is requested, and no comment asks anything of you.',
      rows: reviewRequested.map((pull) => (
        <li key={pull.url} class="pull">
          <PullHeading pull={pull}>
            {pull.verdict.reviewRequested?.team && (
              <span class="tag" title={pull.verdict.reviewRequested.team}>
                Team
              </span>
            )}
            {pull.author && <span class="wait">by {pull.author}</span>}
          </PullHeading>
        </li>
      )),
    },
  ].filter(({ rows }) => rows.length > 0);
  if (!lists.length) return null;

  const open = lists.find(({ name }) => name === opened.value);
  return (
    <aside ref={aside}>
      <p class="folded">
        {lists.map((list) => (
          <button
            key={list.name}
            type="button"
            aria-expanded={list === open}
            onClick={() => (opened.value = list === open ? null : list.name)}
          >
            {list.name} ({list.rows.length})
          </button>
        ))}
      </p>
      {open && (
        <section aria-label={open.name}>
          <p class="count-line">{open.about}</p>
          <ol>{open.rows}</ol>
        </section>
      )}
    </aside>
  );
}
