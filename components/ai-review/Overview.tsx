import type { VNode } from 'preact';
import { renderInlineCode } from '@/components/ui/inline-code';
import { Panel } from '@/components/ui/Panel';
import { SettingsLink } from '@/components/ui/SettingsLink';
import { TextField } from '@/components/ui/TextField';
import { useField } from '@/components/ui/use-draft';
import { hashFor } from '@/lib/core/page-links';
import { formatAgo } from '@/lib/core/text/times';
import type { ReviewActions } from '@/lib/features/ai-review/actions';
import { AGENTS, outcomeOf } from '@/lib/features/ai-review/rules/outcome';
import { OUTCOMES } from '@/lib/features/ai-review/strings/comments';
import { REVIEW } from '@/lib/features/ai-review/strings/review';
import { CONNECTIONS, TRACKERS } from '@/lib/integrations/trackers/strings';
import type { Agent, TrackerName } from '@/lib/integrations/trackers/types';
import { ConnectionRow } from './ConnectionRow';
import type { ReviewProps } from './props';
import { TrackerRow } from './TrackerRow';

function AgentRow({ agent, host, actions }: { agent: Agent; host?: string; actions: ReviewActions }): VNode {
  const url = useField('');
  return (
    <ConnectionRow
      name={agent}
      detail={host ? CONNECTIONS.postsTo(host) : CONNECTIONS.purposes[agent]}
      isSaved={Boolean(host)}
      urlLabel={CONNECTIONS.address}
      fields={<TextField label={CONNECTIONS.address} value={url} placeholder={CONNECTIONS.addressExample} />}
      reset={() => (url.value = '')}
      save={() => actions.saveAgent(agent, url.value)}
      remove={() => actions.removeAgent(agent)}
    />
  );
}

const MAX_RECENT_REVIEWS = 10;

/** What the tab shows until a pull request is chosen. */
export function Overview({ view: { reviews, withKey }, settings, actions }: ReviewProps): VNode {
  // Only a review with a tracker starts an agent. The agents are also shown if one is saved, so that it can be removed.
  const showsAgents = [...Object.values(settings.trackers), ...Object.values(settings.agents)].some(Boolean);
  return (
    <>
      <Panel title={REVIEW.heading}>
        <p>{REVIEW.intro}</p>
        {!settings.model && (
          <p class="muted">
            {REVIEW.needsModel} <SettingsLink section="model">{REVIEW.setUpModel}</SettingsLink>
          </p>
        )}
        {settings.reviewOn && (
          <label class="checkbox">
            <input
              type="checkbox"
              checked={settings.reviewButton}
              onChange={({ currentTarget: { checked } }) => actions.showButton(checked)}
            />
            {REVIEW.button}
          </label>
        )}
      </Panel>
      {reviews.length > 0 && (
        <Panel title={REVIEW.recent}>
          <ul class="remarks">
            {reviews.slice(0, MAX_RECENT_REVIEWS).map(({ review, publication }) => (
              <li key={review.id}>
                <p>
                  <a href={hashFor('review', review.pull.url)} dir="auto">
                    {review.pull.title}
                  </a>
                  <span class="hint">{REVIEW.recentLine(review, publication, formatAgo(review.at, Date.now()))}</span>
                </p>
                <span class={`tag outcome-${outcomeOf(review)}`}>{OUTCOMES[outcomeOf(review)]}</span>
              </li>
            ))}
          </ul>
        </Panel>
      )}
      <Panel title={CONNECTIONS.trackers}>
        <p class="hint">{renderInlineCode(CONNECTIONS.trackersIntro)}</p>
        {(Object.keys(TRACKERS) as TrackerName[]).map((name) => (
          <TrackerRow
            key={name}
            name={name}
            saved={settings.trackers[name]}
            hasKey={withKey.includes(name)}
            actions={actions}
          />
        ))}
      </Panel>
      {showsAgents && (
        <Panel title={CONNECTIONS.agents}>
          <p class="hint">{CONNECTIONS.agentsIntro}</p>
          {AGENTS.map((agent) => (
            <AgentRow key={agent} agent={agent} host={settings.agents[agent]} actions={actions} />
          ))}
        </Panel>
      )}
    </>
  );
}
