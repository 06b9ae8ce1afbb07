import type { Token } from 'markdown-it';
import type { VNode } from 'preact';
import { RADAR } from '@/components/radar/strings';
import { CommentRow } from '@/components/radar/thread/CommentRow';
import { FileHeading } from '@/components/radar/thread/FileHeading';
import { SuggestedEdit } from '@/components/radar/thread/SuggestedEdit';
import { triageStatus } from '@/components/radar/triage-actions';
import { Notice, ProblemNotice } from '@/components/ui/Notice';
import type { Forge } from '@/lib/core/types/conversation';
import { describeComment, whyLeftOut } from '@/lib/features/radar/explain/strings';
import type { ExplainedPull, Explanation } from '@/lib/features/radar/explain/types';
import { findPullProblem } from '@/lib/features/radar/report/health';
import { pausedLine } from '@/lib/features/radar/report/strings';
import { hiddenBy } from '@/lib/features/radar/triage/triage';
import type { Snapshot } from '@/lib/features/radar/types';
import { siteName } from '@/lib/integrations/forges/common/urls';
import { activeAccounts } from '@/lib/integrations/forges/descriptions';
import { suggestedEditOf } from '@/lib/integrations/forges/suggested-edit';
import { PullHeader } from './PullHeader';
import { EXPLAIN as TEXT } from './strings';
import { TestCase } from './TestCase';

/** Groups comments by thread, each at the position of its first comment. A review that only wraps threads is left out. */
function groupByThread(explanations: Explanation[]): Explanation[][] {
  const groups = new Map<object, Explanation[]>();
  for (const each of explanations) {
    const isEmptyReview = each.outcome === 'commented' && !each.comment.body.trim();
    if (!isEmptyReview) groups.set(each.thread ?? each, [...(groups.get(each.thread ?? each) ?? []), each]);
  }
  return [...groups.values()];
}

/** This page reads no code, so an edit shows the lines that it replaces only if they came with the conversation. */
function renderSuggestion(block: Token, forge: Forge, thread: Explanation['thread']): VNode | undefined {
  if (!thread?.path) return undefined;
  const edit = suggestedEditOf(block, forge, thread, thread.hunk && { path: thread.path, lines: thread.hunk });
  return edit ? <SuggestedEdit edit={edit} path={thread.path} /> : undefined;
}

interface Props {
  explained: ExplainedPull;
  snapshot: Snapshot;
  openSettings(): void;
}

/** Shows every comment of a pull request, each with the reason why the radar lists it or does not. */
export function Conversation({ explained, snapshot, openSettings }: Props): VNode {
  const { pull, explanations, linkedCommentId, isCommentMissing, isProvisional, testCase } = explained;
  const now = Date.now();
  const leftOut = whyLeftOut(pull, snapshot, now);
  const problem = findPullProblem(pull, snapshot);
  const { site } = pull.repository;
  const isPaused = !activeAccounts(site, snapshot).length;
  const decisionFor = hiddenBy(snapshot.triage, now);
  const renderRow = (each: Explanation): VNode => {
    const { tone, label, sentence } = describeComment(each, explanations, now);
    const decision = each.request && !each.request.closure && decisionFor(pull, each.request);
    return (
      <CommentRow
        key={each.comment.id}
        comment={each.comment}
        outcome={each.outcome}
        pull={pull}
        marked={each.request && !each.request.closure ? (each.request.askingWords ?? each.request.words) : undefined}
        skipsWholeMark
        renderSuggestion={(block) => renderSuggestion(block, pull.repository.forge, each.thread)}
        tone={decision ? '' : tone}
        isTarget={each.comment.id === linkedCommentId}
      >
        <p class="answer">
          <span class={decision ? 'tag' : `tag ${tone}`}>{decision ? RADAR.lists.hidden.name : label}</span>{' '}
          <span>{decision ? `${TEXT.hidden(triageStatus(decision, now))} ${sentence}` : sentence}</span>
        </p>
      </CommentRow>
    );
  };
  return (
    <article class="conversation">
      <PullHeader pull={pull}>{explanations.length > 0 && <TestCase format={testCase} />}</PullHeader>
      {isPaused && <Notice title={pausedLine(siteName(site))}>{TEXT.outOfDate(pull.readAt, now)}</Notice>}
      {problem && !isPaused && (
        <>
          <ProblemNotice problem={problem} openSettings={openSettings} />
          <p class="muted">{TEXT.outOfDate(pull.readAt, now)}</p>
        </>
      )}
      {isCommentMissing && <Notice title={TEXT.notFound}>{TEXT.notFoundAdvice}</Notice>}
      {leftOut && <Notice title={leftOut.title}>{leftOut.advice}</Notice>}
      {isProvisional && <p class="muted">{pull.tracked ? TEXT.provisional : TEXT.provisionalOutOfScope}</p>}
      {!explanations.length && !problem && !isPaused && <p class="muted">{TEXT.noComments(pull.readAt, now)}</p>}
      {groupByThread(explanations).map((group) => (
        <div key={group[0]?.comment.id} class="thread">
          {group[0]?.thread?.path && <FileHeading thread={group[0].thread} />}
          <ol>{group.map(renderRow)}</ol>
        </div>
      ))}
    </article>
  );
}
