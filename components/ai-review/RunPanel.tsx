import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { renderInlineCode } from '@/components/ui/inline-code';
import { Panel } from '@/components/ui/Panel';
import { SettingsLink } from '@/components/ui/SettingsLink';
import { TextField } from '@/components/ui/TextField';
import { useField } from '@/components/ui/use-draft';
import { useFocusRecovery } from '@/components/ui/use-focus-recovery';
import { REVIEW } from '@/lib/features/ai-review/strings/review';
import type { ReviewActivity, ReviewPreview, ReviewResult } from '@/lib/features/ai-review/types';
import { llmLabel, spendingLine, usageLine } from '@/lib/integrations/llm/strings';
import { ActionLog } from './ActionLog';
import type { ReviewProps } from './props';
import { ReviewErrorNotice } from './ReviewErrorNotice';
import { MAX_EXPANDED_FILES, SkippedFiles } from './SkippedFiles';

const TEXT = REVIEW.start;

/** Shows what would be sent to the LLM, and runs the review when the user confirms. Leaving the page cancels the run. */
export function RunPanel({ preview, view, settings, actions }: ReviewProps & { preview: ReviewPreview }): VNode {
  const { pull, files, leftOut, tracker, parents } = preview;
  const { model } = settings;
  const parentIssueId = useField(view.last?.review.parent?.id ?? parents[0]?.id ?? '');
  const [isRunning, setRunning] = useState(false);
  const [actionLog, setActionLog] = useState<ReviewActivity[]>([]);
  const [result, setResult] = useState<ReviewResult>();
  // A ref, because a second submit and the clean-up on leaving must both see the current run.
  const currentRun = useRef<AbortController | undefined>(undefined);
  const root = useFocusRecovery<HTMLDivElement>((div) => div.querySelector<HTMLElement>('[data-run-button]')?.focus());
  const cancel = (): void => currentRun.current?.abort();
  useEffect(() => cancel, []);

  async function run(event: Event): Promise<void> {
    event.preventDefault();
    if (currentRun.current) return;
    currentRun.current = new AbortController();
    setRunning(true);
    setActionLog([]);
    setResult(undefined);
    const onAction = (action: ReviewActivity): void => setActionLog((earlier) => [...earlier, action]);
    try {
      setResult(await actions.run(pull.url, parentIssueId.value, { onAction, signal: currentRun.current.signal }));
    } finally {
      currentRun.current = undefined;
      setRunning(false);
    }
  }
  const error = result?.state === 'reviewed' ? undefined : result;

  return (
    <div ref={root} class="review-stack">
      {(isRunning || actionLog.length > 0) && (
        <Panel title={isRunning ? TEXT.running : TEXT.stopped}>
          <ActionLog actions={actionLog} state={isRunning ? 'running' : 'stopped'} />
          {error && error.usage.inputTokens > 0 && <p class="hint">{usageLine(error.usage)}</p>}
          {isRunning && (
            <div class="row">
              <button type="button" class="button" data-run-button onClick={cancel}>
                {TEXT.cancel}
              </button>
              <p class="hint">{TEXT.stay}</p>
            </div>
          )}
        </Panel>
      )}
      {error && <ReviewErrorNotice {...{ error, view, settings, actions }} onFixed={() => setResult(undefined)} />}
      {!isRunning && (
        <Panel title={TEXT.title}>
          <p>{model ? TEXT.sends(files.length, llmLabel(model), tracker) : REVIEW.needsModel}</p>
          <details open={files.length <= MAX_EXPANDED_FILES}>
            <summary>{TEXT.files(files.length)}</summary>
            <ul class="files">
              {files.map((file) => (
                <li key={file}>
                  <code>{file}</code>
                </li>
              ))}
            </ul>
          </details>
          <SkippedFiles leftOut={leftOut} />
          {model ? (
            <form onSubmit={run}>
              {tracker && (
                <div class="field parent">
                  <TextField label={TEXT.parent(tracker)} value={parentIssueId} required />
                  <p class="hint">{renderInlineCode(TEXT.proposed(parents))}</p>
                </div>
              )}
              {view.last && !view.last.review.finishedAt && (
                <p class="warning-text">{TEXT.replaces(view.last.hasGoneOut)}</p>
              )}
              <div class="row">
                <button type="submit" class="button primary" data-run-button>
                  {TEXT.run}
                </button>
                <p class="hint">{spendingLine(view.spending, model)}</p>
              </div>
            </form>
          ) : (
            <p>
              <SettingsLink section="model" class="button primary">
                {REVIEW.setUpModel}
              </SettingsLink>
            </p>
          )}
        </Panel>
      )}
    </div>
  );
}
