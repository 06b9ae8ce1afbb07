import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Explanations } from '../../lib/model/debt-check';
import { FORGES } from '../../lib/report/forges';
import { DEBT } from '../../lib/text/debt';
import { Notice, ProblemNotice } from '../shared/Notice';
import { Automatic } from './Automatic';
import type { Checked, DebtProps } from './actions';
import { Comment } from './Comment';
import { Explain } from './Explain';
import { Gate } from './Gate';
import { Violations } from './Violations';

/** Checks the pull request of the page's address. The code is kept only while this is on screen. */
export function Check({ view, settings, actions }: DebtProps): VNode {
  const [link] = useState(view.link);
  const [run, setRun] = useState(0);
  const [filesRead, setFilesRead] = useState(0);
  const [check, setCheck] = useState<Checked>();
  const [explanations, setExplanations] = useState<Explanations>(new Map());
  useEffect(() => {
    const left = new AbortController();
    void actions.check(link, { onProgress: setFilesRead, signal: left.signal }).then(async (checked) => {
      if (checked.state === 'checked') setExplanations(await actions.knownExplanations(checked));
      if (!left.signal.aborted) setCheck(checked);
    });
    return () => left.abort();
  }, [actions, link, run]);

  if (!check) {
    return (
      <div class="placeholder">
        <p role="status">{DEBT.reading(filesRead)}</p>
        <progress aria-label={DEBT.check} />
      </div>
    );
  }
  const again = (
    <button
      type="button"
      class="button"
      onClick={() => {
        setCheck(undefined);
        setFilesRead(0);
        setRun(run + 1);
      }}
    >
      {DEBT.again}
    </button>
  );
  if (check.state !== 'checked') {
    return (
      <>
        {check.state === 'unread' ? (
          <ProblemNotice problem={check.problem} openSettings={actions.openSettings} />
        ) : (
          <Notice title={DEBT.obstacles[check.state]} />
        )}
        <p>{again}</p>
      </>
    );
  }

  const { pull, commit, result } = check;
  return (
    <>
      <header>
        <div>
          <h2 dir="auto">
            <a href={pull.url} target="_blank" rel="noreferrer">
              {pull.title}
            </a>
          </h2>
          <p class="muted">
            {[`${pull.repository.name} #${pull.number}`, FORGES[pull.repository.forge].name, DEBT.at(commit)].join(
              ' · ',
            )}
          </p>
        </div>
        {again}
      </header>
      <Gate result={result} />
      <Violations check={check} explanations={explanations} />
      {result.violations.length > 0 && (
        <Explain
          {...{ check, explanations, view, settings, actions }}
          onExplained={async () => setExplanations(await actions.knownExplanations(check))}
        />
      )}
      {(result.gate !== 'NOT_CHECKED' || check.hasOwnComment) && <Comment {...{ check, explanations, actions }} />}
      <Automatic repository={pull.repository} settings={settings} actions={actions} />
    </>
  );
}
