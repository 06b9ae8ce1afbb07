import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { renderInlineCode } from '@/components/ui/inline-code';
import { Notice } from '@/components/ui/Notice';
import { Panel } from '@/components/ui/Panel';
import { SettingsLink } from '@/components/ui/SettingsLink';
import { buildExplanationPrompt, unexplainedViolations } from '@/lib/features/debt/comment/prompt';
import { DEBT } from '@/lib/features/debt/strings/debt';
import type { DebtCheck, ExplainOutcome, Explanations } from '@/lib/features/debt/types';
import { describeLlmFailure, llmLabel, spendingLine, usageLine } from '@/lib/integrations/llm/strings';
import type { DebtProps } from './props';

const TEXT = DEBT.llm;

interface Props extends DebtProps {
  check: DebtCheck;
  explanations: Explanations;
  onExplained(): Promise<void>;
}

/** Offers to have the LLM explain the most severe violations. `explainTop` is how many, and 0 turns that off. */
export function ExplainPanel({ check, explanations, view, settings: { model }, actions, onExplained }: Props): VNode {
  const [isExplaining, setExplaining] = useState(false);
  const [result, setResult] = useState<ExplainOutcome>();
  const unexplained = unexplainedViolations(check, explanations);
  if (!check.result.explainTop || !model) {
    return (
      <Panel title={TEXT.title}>
        <p class="muted">
          {check.result.explainTop ? (
            <>
              {TEXT.none} <SettingsLink section="model">{TEXT.setUp}</SettingsLink>
            </>
          ) : (
            renderInlineCode(TEXT.off)
          )}
        </p>
      </Panel>
    );
  }

  async function explain(): Promise<void> {
    setExplaining(true);
    setResult(await actions.explain(check).finally(() => setExplaining(false)));
    await onExplained();
  }
  const { system, user } = buildExplanationPrompt(unexplained);
  return (
    <Panel title={TEXT.title}>
      <p>{unexplained.length ? TEXT.offer(unexplained.length, llmLabel(model)) : TEXT.done}</p>
      {unexplained.length > 0 && (
        <details>
          <summary>{TEXT.request}</summary>
          <textarea class="source" readOnly aria-label={TEXT.request} value={`${system}\n\n${user}`} />
        </details>
      )}
      {result?.failure && !isExplaining && (
        <Notice title={TEXT.failed}>{describeLlmFailure(result.failure, model)}</Notice>
      )}
      <div class="row">
        {unexplained.length > 0 && (
          <button type="button" class="button" aria-disabled={isExplaining} onClick={() => isExplaining || explain()}>
            {isExplaining ? TEXT.asking : TEXT.ask}
          </button>
        )}
        <p class="hint" role="status">
          {result && result.usage.inputTokens > 0 && `${usageLine(result.usage)}. `}
          {spendingLine(view.spending, model)}
        </p>
      </div>
    </Panel>
  );
}
