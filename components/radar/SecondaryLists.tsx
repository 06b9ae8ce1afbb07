import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Entry, RadarReport } from '@/lib/features/radar/report/report';
import type { JudgedPull } from '@/lib/features/radar/types';
import { PullCard, PullHeading } from './PullCard';
import { RADAR } from './strings';

const TEXT = RADAR.lists;

/** The collapsed lists under the report, which count towards neither the badge nor New. */
export function SecondaryLists({ report: { toReview, muted, ...report } }: { report: RadarReport }): VNode | null {
  const [expandedName, setExpandedName] = useState<string | null>(null);
  const aside = useRef<HTMLElement>(null);
  useEffect(() => {
    if (expandedName) aside.current?.scrollIntoView();
  }, [expandedName]);

  const renderCards = (entries: Entry[]): VNode[] =>
    entries.map((entry) => <PullCard key={entry.pull.url} entry={entry} />);
  const renderHeading = (pull: JudgedPull): VNode => (
    <li key={pull.url} class="pull">
      <PullHeading pull={pull}>
        {pull.verdict.reviewRequested?.team && (
          <span class="tag" title={pull.verdict.reviewRequested.team}>
            {RADAR.pull.team}
          </span>
        )}
        {pull.author && <span class="wait">{RADAR.pull.by(pull.author)}</span>}
      </PullHeading>
    </li>
  );
  const mutedWithNoItem = muted.filter((pull) => !report.hidden.some((entry) => entry.pull === pull));
  const lists = [
    { ...TEXT.notSure, rows: renderCards(report.notSure) },
    { ...TEXT.older, rows: renderCards(report.olderFolded) },
    { ...TEXT.viaTeam, rows: renderCards(report.viaTeam) },
    { ...TEXT.reviewRequested, rows: toReview.map(({ pull }) => renderHeading(pull)) },
    { ...TEXT.hidden, rows: [...renderCards(report.hidden), ...mutedWithNoItem.map(renderHeading)] },
  ].filter(({ rows }) => rows.length > 0);
  if (!lists.length) return null;

  const expanded = lists.find(({ name }) => name === expandedName);
  return (
    <aside ref={aside}>
      <p class="list-toggles">
        {lists.map((list) => (
          <button
            key={list.name}
            type="button"
            aria-expanded={list === expanded}
            onClick={() => setExpandedName(list === expanded ? null : list.name)}
          >
            {list.name} ({list.rows.length})
          </button>
        ))}
      </p>
      {expanded && (
        <section aria-label={expanded.name}>
          <p class="count-line">{expanded.about}</p>
          <ol>{expanded.rows}</ol>
        </section>
      )}
    </aside>
  );
}
