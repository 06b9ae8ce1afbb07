import type { VNode } from 'preact';
import type { Entry } from '@/lib/features/radar/report/report';
import { RADAR_SETTINGS } from './strings';
import './report-preview.css';

const TEXT = RADAR_SETTINGS.status;

const MAX_PULLS = 5;

/** The first pull requests that await the user, a line each. */
export function ReportPreview({ entries }: { entries: Entry[] }): VNode {
  return (
    <ul class="report-preview">
      {entries.slice(0, MAX_PULLS).map(({ pull, items, blocking }) => (
        <li key={pull.url}>
          <p class="grow">
            <strong dir="auto">{pull.title}</strong>
            <span class="hint">
              <bdi>{pull.repository.name}</bdi> #{pull.number} · {TEXT.requests(items.length)}
            </span>
          </p>
          {blocking && <span class="tag blocking">{TEXT.blocking}</span>}
        </li>
      ))}
      {entries.length > MAX_PULLS && <li class="hint">{TEXT.more(entries.length - MAX_PULLS)}</li>}
    </ul>
  );
}
