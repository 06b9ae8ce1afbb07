import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { PullHeader } from '@/components/radar/explain/PullHeader';
import { findOpenRequest, Radar } from '@/components/radar/Radar';
import { Thread as ThreadView } from '@/components/radar/thread/Thread';
import { restoreLabel, TRIAGE_ACTIONS, triageStatus } from '@/components/radar/triage-actions';
import { type RadarActions, useTriage } from '@/components/radar/use-triage';
import { hashFor } from '@/lib/core/page-links';
import type { PullRef, PullRequest } from '@/lib/core/types/conversation';
import type { RadarState } from '@/lib/features/radar/actions';
import type { FeedbackRequest } from '@/lib/features/radar/engine/types';
import type { ThreadActions } from '@/lib/features/radar/thread/actions';
import type { JudgedPull } from '@/lib/features/radar/types';
import { FORGES } from '@/lib/integrations/forges/descriptions';
import { THREAD as TEXT } from './strings';

export interface InboxActions extends RadarActions {
  readConversation(pull: PullRef): Promise<PullRequest | undefined>;
  thread: ThreadActions;
}

/** The dashboard's first tab: the list of requests, with the selected request's thread beside it. */
export function Inbox({ state, actions }: { state: RadarState; actions: InboxActions }): VNode {
  const [selectedKey, select] = useState<string>();
  const selected = findOpenRequest(state.snapshot.pulls, selectedKey);
  return (
    <Radar state={state} actions={actions} selection={{ key: selectedKey, select }}>
      <section class="page" aria-label={TEXT.label}>
        {selected ? (
          <Thread {...selected} read={actions.readConversation} actions={actions.thread} />
        ) : (
          <div class="placeholder">
            <h2>{TEXT.choose}</h2>
            <p class="muted">{TEXT.chooseAdvice}</p>
          </div>
        )}
      </section>
    </Radar>
  );
}

function Thread({
  pull,
  item,
  read,
  actions,
}: {
  pull: JudgedPull;
  item: FeedbackRequest;
  read: InboxActions['readConversation'];
  actions: ThreadActions;
}): VNode {
  const triage = useTriage();
  const [conversation, setConversation] = useState<PullRequest>();
  useEffect(() => void read(pull).then(setConversation), [pull.url, pull.readAt]);
  const decision = triage.decisionFor(pull, item);
  const renderButton = (label: string, onClick: () => void): VNode => (
    <button type="button" class="button" onClick={onClick}>
      {label}
    </button>
  );

  return (
    <article class="conversation">
      <PullHeader pull={pull} />
      <p class="thread-actions">
        <a class="button primary" href={item.url} target="_blank" rel="noreferrer">
          {TEXT.open(FORGES[pull.repository.forge].name)}
        </a>
        {decision ? (
          <>
            {renderButton(restoreLabel(decision), () => triage.restore(decision))}
            <span class="tag">{triageStatus(decision, Date.now())}</span>
          </>
        ) : (
          TRIAGE_ACTIONS.map(
            ({ kind, label, isOmittedAboveThread }) =>
              !isOmittedAboveThread && renderButton(label, () => triage.apply(kind, pull, item)),
          )
        )}
        <a href={hashFor('explain', item.url)}>{TEXT.whole}</a>
      </p>
      {conversation?.url === pull.url && (
        <ThreadView
          key={item.key}
          item={{ kind: 'request', key: item.key, pull, comment: item }}
          conversation={conversation}
          actions={actions}
        />
      )}
    </article>
  );
}
