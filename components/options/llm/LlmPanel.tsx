import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { SETTINGS } from '@/components/options/strings';
import { ConfirmButton } from '@/components/ui/Confirm';
import { Icon } from '@/components/ui/Icon';
import { LinkButton } from '@/components/ui/LinkButton';
import { Notice } from '@/components/ui/Notice';
import { Panel } from '@/components/ui/Panel';
import { useFocusRecovery } from '@/components/ui/use-focus-recovery';
import type { LlmActions } from '@/lib/integrations/llm/actions';
import { describeLlmFailure, llmLabel, spendingLine, LLM_SETTINGS as TEXT } from '@/lib/integrations/llm/strings';
import type { LlmAnswer, LlmSettings, Spending } from '@/lib/integrations/llm/types';
import { LlmForm } from './LlmForm';

interface Props {
  saved: LlmSettings | null;
  spending: Spending;
  actions: LlmActions;
}

export function LlmPanel({ saved, spending, actions }: Props): VNode {
  const [isEditing, setIsEditing] = useState(false);
  const [testResult, setTestResult] = useState<LlmAnswer<unknown> | 'testing'>();
  const answer = saved && typeof testResult === 'object' ? testResult : undefined;
  // The result of a test no longer applies once an import or another tab has changed the LLM.
  useLayoutEffect(() => {
    setTestResult(undefined);
  }, [JSON.stringify(saved)]);
  // The form and the buttons replace each other, which drops the focus.
  const root = useFocusRecovery<HTMLDivElement>((div) =>
    div.querySelector<HTMLElement>(':checked, [data-edit-button]')?.focus(),
  );

  async function test(): Promise<void> {
    if (testResult === 'testing') return;
    setTestResult('testing');
    let result: LlmAnswer<unknown> | undefined;
    try {
      result = await actions.test();
    } finally {
      // The result is dropped if the LLM was changed while the test ran.
      setTestResult((latest) => (latest === 'testing' ? result : latest));
    }
  }
  function edit(): void {
    setIsEditing(true);
    setTestResult(undefined);
  }

  return (
    <Panel title={TEXT.title}>
      <div ref={root} class="model">
        {isEditing ? (
          <LlmForm saved={saved} actions={actions} close={() => setIsEditing(false)} />
        ) : (
          <div class="row compact">
            <p class="grow">{saved ? <strong>{llmLabel(saved)}</strong> : <span class="hint">{TEXT.intro}</span>}</p>
            {saved && <LinkButton onClick={test}>{testResult === 'testing' ? TEXT.testing : TEXT.test}</LinkButton>}
            <LinkButton data-edit-button onClick={edit}>
              {saved ? TEXT.change : TEXT.setUp}
            </LinkButton>
            {saved && (
              <ConfirmButton question={SETTINGS.removeLlm(llmLabel(saved))} onConfirm={actions.remove}>
                {TEXT.remove}
              </ConfirmButton>
            )}
            {saved && <p class="hint spending">{spendingLine(spending, saved)}</p>}
          </div>
        )}
        {answer?.failure && <Notice title={TEXT.testFailed}>{describeLlmFailure(answer.failure, saved)}</Notice>}
        {answer && !answer.failure && (
          <p class="success" role="status">
            <Icon shape="check" /> {TEXT.tested(answer.usage)}
          </p>
        )}
      </div>
    </Panel>
  );
}
