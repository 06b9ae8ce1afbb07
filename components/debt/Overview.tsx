import type { VNode } from 'preact';
import { renderInlineCode } from '@/components/ui/inline-code';
import { ProblemList } from '@/components/ui/Notice';
import { Panel } from '@/components/ui/Panel';
import { hashFor } from '@/lib/core/page-links';
import { formatAgo } from '@/lib/core/text/times';
import { DEBT_RESULT } from '@/lib/features/debt/strings/comment';
import { DEBT, postingLine } from '@/lib/features/debt/strings/debt';
import { activeAutomaticDebt } from '@/lib/features/debt/switch';
import type { DebtRecord } from '@/lib/features/debt/types';
import { covers } from '@/lib/integrations/forges/sync/scope';
import { describeLlmFailure, spendingLine, usageLine } from '@/lib/integrations/llm/strings';
import type { LlmSettings } from '@/lib/integrations/llm/types';
import { withAutomaticChecks } from './AutomaticChecksPanel';
import type { DebtProps } from './props';

const TEXT = DEBT.automatic;
/** The results of posting a comment that are shown as a warning. */
const FAILED_POSTING_STATES = ['unread', 'refused', 'unknown', 'no-account'];

/** What the tab shows until a pull request is chosen. */
export function Overview({ view, settings, actions }: DebtProps): VNode {
  const { debtOn, debtButton, model } = settings;
  const automaticDebt = activeAutomaticDebt(settings);
  const attempted = view.records
    .filter(({ attempt }) => attempt)
    .sort((a, b) => (b.attempt?.at ?? 0) - (a.attempt?.at ?? 0));
  return (
    <>
      <Panel title={DEBT.heading}>
        <p>{DEBT.intro}</p>
        <p class="muted">{renderInlineCode(DEBT.advisory)}</p>
        {debtOn && (
          <label class="checkbox">
            <input
              type="checkbox"
              checked={debtButton}
              onChange={({ currentTarget: { checked } }) => actions.changeSettings(() => ({ debtButton: checked }))}
            />
            {DEBT.button}
          </label>
        )}
      </Panel>
      {automaticDebt.length > 0 && (
        <Panel title={TEXT.heading}>
          <ProblemList problems={view.problems} openSettings={actions.openSettings} />
          {automaticDebt.map(({ repository, explain }) => {
            const records = attempted.filter(({ pull }) => covers(repository, pull.repository));
            return (
              <section key={repository.url} class="automatic">
                <header>
                  <h3>
                    {TEXT.where(repository.name, repository.site)}{' '}
                    {explain && model && <span class="tag">{TEXT.withLlm}</span>}
                  </h3>
                  <button
                    type="button"
                    class="link"
                    aria-label={TEXT.stopIn(repository.name)}
                    onClick={() => actions.changeSettings(withAutomaticChecks(repository, null))}
                  >
                    {TEXT.stop}
                  </button>
                </header>
                {!records.length && <p class="muted">{TEXT.none}</p>}
                <ul>
                  {records.map((record) => (
                    <Attempt key={record.key} record={record} model={model} />
                  ))}
                </ul>
              </section>
            );
          })}
          {model && <p class="hint">{spendingLine(view.spending, model)}</p>}
        </Panel>
      )}
    </>
  );
}

/** The latest automatic check of one pull request. A `mistake` is an error in the check's configuration. */
function Attempt({
  record: { pull, attempt },
  model,
}: {
  record: DebtRecord;
  model: LlmSettings | null;
}): VNode | null {
  if (!attempt) return null;
  const { at, title, gate, violations = 0, mistake, posting, explaining } = attempt;
  const now = Date.now();
  const hasFailed = Boolean(mistake) || (posting && FAILED_POSTING_STATES.includes(posting.state));
  return (
    <li>
      <p>
        {gate && <span class={`tag gate-${gate}`}>{DEBT.gates[gate]}</span>}{' '}
        <a href={hashFor('debt', pull.url)}>
          #{pull.number} <bdi>{title}</bdi>
        </a>{' '}
        <span class="muted">
          {[gate && gate !== 'NOT_CHECKED' && DEBT_RESULT.found(violations), formatAgo(at, now)]
            .filter(Boolean)
            .join(' · ')}
        </span>
      </p>
      <p class={hasFailed ? 'warning-text' : 'hint'}>
        {mistake && renderInlineCode(`${DEBT_RESULT.place(mistake)}: ${mistake.message} `)}
        {posting ? postingLine(posting, pull.repository.forge, now) : TEXT.unfinished}{' '}
        {explaining && !explaining.failure && usageLine(explaining.usage)}
      </p>
      {explaining?.failure && <p class="warning-text">{describeLlmFailure(explaining.failure, model)}</p>}
    </li>
  );
}
