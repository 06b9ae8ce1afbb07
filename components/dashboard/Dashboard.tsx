import type { VNode } from 'preact';
import type { Live, Snapshot } from '../../lib/model/records';
import { TITLE } from '../../lib/text/report';
import { Digest, type DigestActions, type DigestState } from '../digest/Digest';
import { Icon } from '../shared/Icon';
import { Notice } from '../shared/Notice';
import { Conversation, type Explained } from './Conversation';
import { PullList } from './PullList';

export interface DashboardState {
  snapshot: Snapshot;
  /** The pull request or comment in the page's address. */
  link: string;
  explained: Explained | undefined;
  digest: DigestState | undefined;
}

export function Dashboard({
  live,
  digest,
  openSettings,
}: {
  live: Live<DashboardState>;
  digest: DigestActions;
  openSettings(): void;
}): VNode {
  const state = live.value;
  return (
    <>
      <header class="masthead">
        <img src="/icon/48.png" alt="" width={22} height={22} />
        <h1>{TITLE}</h1>
        <button type="button" aria-label="Settings" title="Settings" onClick={openSettings}>
          <Icon name="settings" />
        </button>
      </header>
      {state && state.digest === undefined && state.snapshot.pulls.length > 0 && (
        <PullList pulls={state.snapshot.pulls} current={state.explained?.pull} />
      )}
      <main>
        {!state ? (
          <Notice title="The radar cannot open its data.">{live.failure}</Notice>
        ) : state.digest !== undefined ? (
          <Digest state={state.digest} actions={digest} />
        ) : state.explained ? (
          <Conversation key={state.explained.pull.url} explained={state.explained} snapshot={state.snapshot} />
        ) : (
          <NothingChosen {...state} />
        )}
      </main>
    </>
  );
}

function NothingChosen({ snapshot, link }: DashboardState): VNode {
  const [heading, advice] = link
    ? [
        'The radar has not read that pull request',
        'It reads the open pull requests of your repositories, and any that you visit. Open it in this browser, with an account for its forge connected, and it appears here.',
      ]
    : snapshot.pulls.length
      ? [
          'Why is a comment listed, or not?',
          'Choose a pull request, or paste the link to a comment, to see what the radar made of it.',
        ]
      : ['No pull request has been read yet', 'After a scan, this page says of each comment why it is listed or not.'];
  return (
    <div class="placeholder">
      <h2>{heading}</h2>
      <p class="muted">{advice}</p>
    </div>
  );
}
