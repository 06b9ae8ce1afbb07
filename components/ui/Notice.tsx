import type { ComponentChildren, VNode } from 'preact';
import { SHARED } from '@/lib/core/text/strings';
import type { Problem } from '@/lib/core/types/problem';
import { mergeProblems } from '@/lib/integrations/forges/merge-problems';
import { describeProblem } from '@/lib/integrations/forges/problem-strings';
import { Icon } from './Icon';
import { LinkButton } from './LinkButton';

interface NoticeProps {
  title: string;
  /** A screen reader interrupts for an alert, which a lasting condition does not call for. */
  role?: 'alert' | 'note';
  children?: ComponentChildren;
}

export function Notice({ title, role = 'alert', children }: NoticeProps): VNode {
  return (
    <div class="notice" role={role}>
      <Icon shape="warning" />
      <div>
        <strong>{title}</strong> {children}
      </div>
    </div>
  );
}

interface ProblemProps {
  problem: Problem;
  /** All the sites that have this problem, if there are several. */
  sites?: string[];
  /** Omitted on the settings page itself. */
  openSettings?: () => void;
  children?: ComponentChildren;
}

/** Shows a problem's cause and its fix, with a link to where it can be fixed. */
export function ProblemNotice({ problem, sites, openSettings, children }: ProblemProps): VNode {
  const { cause, fix, linkLabel, inSettings } = describeProblem(problem, Date.now(), sites);
  return (
    <Notice title={cause}>
      {fix}
      <p class="actions">
        {problem.link && (
          <a href={problem.link} target="_blank" rel="noreferrer">
            {linkLabel}
          </a>
        )}
        {inSettings && openSettings && <LinkButton onClick={openSettings}>{SHARED.openSettings}</LinkButton>}
        {children}
      </p>
    </Notice>
  );
}

/** How many problems a collapsed list shows. A list with only one more than this is shown whole. */
const INITIAL_PROBLEMS = 2;

interface ListProps {
  problems: Problem[];
  openSettings?: () => void;
  actionFor?: (problem: Problem) => ComponentChildren;
}

/** Collapses a long list, since an outage can fail every pull request at once and push the report off the screen. */
export function ProblemList({ problems, openSettings, actionFor }: ListProps): VNode {
  const notices = mergeProblems(problems, Date.now(), actionFor).map(({ key, problem, sites }) => (
    <ProblemNotice key={key} sites={sites} problem={problem} openSettings={openSettings}>
      {actionFor?.(problem)}
    </ProblemNotice>
  ));
  if (notices.length <= INITIAL_PROBLEMS + 1) return <div class="problems">{notices}</div>;
  return (
    <div class="problems">
      {notices.slice(0, INITIAL_PROBLEMS)}
      <details>
        <summary>{SHARED.moreProblems(notices.length - INITIAL_PROBLEMS)}</summary>
        <div class="problems">{notices.slice(INITIAL_PROBLEMS)}</div>
      </details>
    </div>
  );
}
