import type { VNode } from 'preact';
import { Panel } from '@/components/ui/Panel';
import { PAGE_HASHES } from '@/lib/features/backlog/links';
import { BACKLOG_SETTINGS } from '@/lib/features/backlog/strings/settings';

const TEXT = BACKLOG_SETTINGS.pointer;

/** The backlog's settings are beside its list, so the settings page only links to them. */
export function BacklogLinkPanel(): VNode {
  return (
    <Panel title={TEXT.title}>
      <p>
        {TEXT.advice}{' '}
        <a href={`/dashboard.html${PAGE_HASHES.settings}`} target="_blank" rel="noreferrer">
          {TEXT.link}
        </a>
      </p>
    </Panel>
  );
}
