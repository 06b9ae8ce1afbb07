import type { VNode } from 'preact';
import type { Snapshot } from '../../lib/model/records';
import { DASHBOARD } from '../../lib/text/dashboard';
import { Conversation, type Explained } from './Conversation';
import { PullList } from './PullList';

interface Props {
  snapshot: Snapshot;
  /** The pull request or comment in the page's address. */
  link: string;
  explained: Explained | undefined;
}

export function Explanations({ snapshot, link, explained }: Props): VNode {
  const { pulls } = snapshot;
  const { heading, advice } = DASHBOARD.explain[link ? 'unread' : pulls.length ? 'choose' : 'none'];
  return (
    <>
      {pulls.length > 0 && (
        <PullList pulls={pulls} current={explained?.pull} tab="explain" prompt={DASHBOARD.explain.search} counts />
      )}
      <main class="page">
        {explained ? (
          <Conversation key={explained.pull.url} explained={explained} snapshot={snapshot} />
        ) : (
          <div class="placeholder">
            <h2>{heading}</h2>
            <p class="muted">{advice}</p>
          </div>
        )}
      </main>
    </>
  );
}
