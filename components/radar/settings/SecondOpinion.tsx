import type { VNode } from 'preact';
import { LinkButton } from '@/components/ui/LinkButton';
import { Notice } from '@/components/ui/Notice';
import { Panel } from '@/components/ui/Panel';
import { SavedSelect } from '@/components/ui/SavedSelect';
import type { Repository } from '@/lib/core/types/conversation';
import { distinctBy } from '@/lib/core/utils/distinct';
import { isFollowed } from '@/lib/features/radar/report/scope';
import { consentFor, withConsent } from '@/lib/features/radar/second-opinion/consent';
import { SECOND_OPINION as TEXT } from '@/lib/features/radar/second-opinion/strings';
import type { DailyCap, Pause, SecondOpinionJobState } from '@/lib/features/radar/second-opinion/types';
import type { Snapshot } from '@/lib/features/radar/types';
import { siteName } from '@/lib/integrations/forges/common/urls';
import { originOf } from '@/lib/integrations/llm/address';
import { describeLlmFailure, formatCost } from '@/lib/integrations/llm/strings';
import type { LlmSettings } from '@/lib/integrations/llm/types';
import type { SettingsProps } from './props';
import './second-opinion.css';

const CAP_CHOICES: Record<keyof DailyCap, number[]> = {
  requests: [25, 50, 100, 250, 1000],
  dollars: [0.05, 0.1, 0.25, 0.5, 1, 5],
};

interface Props extends SettingsProps {
  state: SecondOpinionJobState;
  /** Ends a pause, and asks again about the comments that the LLM failed to decide. */
  retry(): Promise<void>;
}

export function SecondOpinion({ snapshot, changeSettings, state, retry }: Props): VNode {
  const { model: llm, secondOpinion: consents } = snapshot.settings;
  if (!llm) {
    return (
      <Panel title={TEXT.title}>
        <p class="hint">
          {TEXT.intro} {TEXT.needsModel}
        </p>
      </Panel>
    );
  }
  const active = consents.filter(({ server }) => server === originOf(llm));
  const lapsed = consents.filter((consent) => !active.includes(consent));
  return (
    <Panel title={TEXT.title}>
      <div class="second-opinion">
        <p class="hint">{TEXT.intro}</p>
        <dl>
          <dt>{TEXT.sent}</dt>
          <dd>{TEXT.sentAbout}</dd>
          <dt>{TEXT.where}</dt>
          <dd>{TEXT.whereAbout(llm)}</dd>
          <dt>{TEXT.effect}</dt>
          <dd>{TEXT.effectAbout}</dd>
        </dl>
        {lapsed.length > 0 && (
          <Notice title={TEXT.otherServer(lapsed)}>
            {TEXT.otherServerFix(lapsed)}
            <p class="actions">
              <LinkButton onClick={() => changeSettings(() => ({ secondOpinion: active }))}>{TEXT.leaveOff}</LinkButton>
            </p>
          </Notice>
        )}
        <Repositories snapshot={snapshot} changeSettings={changeSettings} llm={llm} />
        {active.length > 0 && (
          <>
            <Usage snapshot={snapshot} changeSettings={changeSettings} llm={llm} state={state} />
            <Failures snapshot={snapshot} pause={state.pause} retry={retry} />
          </>
        )}
      </div>
    </Panel>
  );
}

/** The saved repositories, those that scans have found on a whole site, and any that still has a consent. */
function repositoriesIn(snapshot: Snapshot): Repository[] {
  const { repositories, secondOpinion } = snapshot.settings;
  const found = snapshot.pulls.filter((pull) => isFollowed(pull, snapshot));
  const all = [
    // Consent is given for one repository at a time, so an entry that stands for a whole project is not offered.
    ...(repositories ?? []).filter(({ id, projectId }) => id !== projectId),
    ...[...found, ...secondOpinion].map(({ repository }) => repository),
  ];
  return distinctBy(all, ({ site, id }) => `${site} ${id}`).sort((a, b) => a.name.localeCompare(b.name));
}

function Repositories({ snapshot, changeSettings, llm }: SettingsProps & { llm: LlmSettings }): VNode {
  const repositories = repositoriesIn(snapshot);
  if (!repositories.length) return <p class="hint">{TEXT.noRepositories}</p>;
  const hasSeveralSites = new Set(repositories.map(({ site }) => site)).size > 1;
  return (
    <fieldset class="ticks">
      <legend>{TEXT.repositories}</legend>
      {repositories.map((repository) => (
        <label key={repository.url} title={repository.url}>
          <input
            type="checkbox"
            checked={Boolean(consentFor(repository, snapshot.settings))}
            onChange={({ currentTarget: { checked } }) =>
              changeSettings(withConsent(repository, checked ? { server: originOf(llm), since: Date.now() } : null))
            }
          />
          <span>
            {repository.name} {hasSeveralSites && <span class="muted">{siteName(repository.site)}</span>}
          </span>
        </label>
      ))}
    </fieldset>
  );
}

function Usage({ snapshot, changeSettings, llm, state }: Omit<Props, 'retry'> & { llm: LlmSettings }): VNode {
  const cap = snapshot.settings.secondOpinionCap;
  const isPriced = llm.prices.input + llm.prices.output > 0;
  const select = (unit: keyof DailyCap, label: string, format: (amount: number) => string, hint?: string): VNode => (
    <SavedSelect
      label={label}
      hint={hint}
      stored={String(cap[unit])}
      options={[...new Set([...CAP_CHOICES[unit], cap[unit]])]
        .sort((a, b) => a - b)
        .map((amount) => ({ value: String(amount), label: format(amount) }))}
      save={(amount) =>
        changeSettings(({ secondOpinionCap }) => ({
          secondOpinionCap: { ...secondOpinionCap, [unit]: Number(amount) },
        }))
      }
    />
  );
  return (
    <>
      <div class="choices">
        {select('requests', TEXT.maxRequests, TEXT.requests)}
        {isPriced && select('dollars', TEXT.maxDollars, formatCost, TEXT.maxDollarsHint)}
      </div>
      <p>{TEXT.today(state.usage, cap, isPriced)}</p>
    </>
  );
}

function Failures({ snapshot, pause, retry }: Pick<Props, 'snapshot' | 'retry'> & { pause?: Pause }): VNode {
  const failures = snapshot.pulls.flatMap(({ secondOpinion }) => secondOpinion?.failures ?? []);
  const failurePause = pause && pause.reason !== 'daily-cap' ? { ...pause, reason: pause.reason } : undefined;
  const causes = distinctBy([...(failurePause ? [failurePause.reason] : []), ...failures], ({ cause }) => cause);
  return (
    <>
      {pause?.reason === 'daily-cap' && <Notice title={TEXT.capReached}>{TEXT.capReachedFix}</Notice>}
      {causes.length > 0 && (
        <Notice title={failurePause ? TEXT.paused(failurePause.until) : TEXT.undecided(failures.length)}>
          {TEXT.localVerdicts}
          {causes.map((failure) => (
            <p key={failure.cause}>{describeLlmFailure(failure, snapshot.settings.model)}</p>
          ))}
          <p class="actions">
            <LinkButton onClick={retry}>{TEXT.retry}</LinkButton>
          </p>
        </Notice>
      )}
    </>
  );
}
