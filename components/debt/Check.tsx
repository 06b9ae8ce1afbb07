import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { useThrowToBoundary } from '@/components/ui/ErrorBoundary';
import { FetchErrorNotice } from '@/components/ui/FetchErrorNotice';
import { PullTitle } from '@/components/ui/PullTitle';
import { atCommit } from '@/components/ui/strings';
import type { CheckOutcome } from '@/lib/features/debt/actions';
import { DEBT } from '@/lib/features/debt/strings/debt';
import type { Explanations } from '@/lib/features/debt/types';
import { AutomaticChecksPanel } from './AutomaticChecksPanel';
import { CommentPanel } from './CommentPanel';
import { ExplainPanel } from './ExplainPanel';
import { Gate } from './Gate';
import type { DebtProps } from './props';
import { Violations } from './Violations';

/**
 * Runs a technical debt check on the pull request in the page's URL, and shows the result. The source code that it
 * fetches is kept only while this component is mounted.
 */
export function Check({ view, settings, actions }: DebtProps): VNode {
  // The first link is kept, so that another link to the same pull request does not run the check again.
  const [link] = useState(view.link);
  const [attempt, setAttempt] = useState(0);
  const [filesRead, setFilesRead] = useState(0);
  const [check, setCheck] = useState<CheckOutcome>();
  const [explanations, setExplanations] = useState<Explanations>(new Map());
  const throwToBoundary = useThrowToBoundary();
  useEffect(() => {
    const controller = new AbortController();
    void actions
      .check(link, { onProgress: setFilesRead, signal: controller.signal })
      .then(async (checked) => {
        if (checked.state === 'checked') setExplanations(await actions.knownExplanations(checked));
        if (!controller.signal.aborted) setCheck(checked);
      })
      .catch((error: unknown) => controller.signal.aborted || throwToBoundary(error));
    return () => controller.abort();
  }, [actions, link, attempt]);

  if (!check) {
    return (
      <div class="placeholder">
        <p role="status">{DEBT.reading(filesRead)}</p>
        <progress aria-label={DEBT.check} />
      </div>
    );
  }
  const checkAgainButton = (
    <button
      type="button"
      class="button"
      onClick={() => {
        setCheck(undefined);
        setFilesRead(0);
        setAttempt(attempt + 1);
      }}
    >
      {DEBT.again}
    </button>
  );
  if (check.state !== 'checked') {
    return (
      <>
        <FetchErrorNotice error={check} openSettings={actions.openSettings} />
        <p>{checkAgainButton}</p>
      </>
    );
  }

  const { pull, commit, result } = check;
  return (
    <>
      <PullTitle pull={pull} details={atCommit(commit)}>
        {checkAgainButton}
      </PullTitle>
      <Gate result={result} />
      <Violations check={check} explanations={explanations} />
      {result.violations.length > 0 && (
        <ExplainPanel
          {...{ check, explanations, view, settings, actions }}
          onExplained={async () => setExplanations(await actions.knownExplanations(check))}
        />
      )}
      {(result.gate !== 'NOT_CHECKED' || check.hasOwnComment) && <CommentPanel {...{ check, explanations, actions }} />}
      {settings.debtOn && <AutomaticChecksPanel repository={pull.repository} settings={settings} actions={actions} />}
    </>
  );
}
