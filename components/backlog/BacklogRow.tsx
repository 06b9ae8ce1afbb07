import type { VNode } from 'preact';
import { renderInlineCode } from '@/components/ui/inline-code';
import { ProblemNotice } from '@/components/ui/Notice';
import { PullTools } from '@/components/ui/PullTools';
import type { BacklogActions, BacklogView } from '@/lib/features/backlog/actions';
import { findColleagueComment } from '@/lib/features/backlog/rules/nudges';
import { isUnmatched } from '@/lib/features/backlog/rules/routes';
import { type BacklogItem, pendingReviewersIn } from '@/lib/features/backlog/rules/rows';
import { ruleFor } from '@/lib/features/backlog/rules/scope';
import { BACKLOG, turnDetail, turnName } from '@/lib/features/backlog/strings/backlog';
import type { BacklogPull } from '@/lib/features/backlog/types';
import { FORGES } from '@/lib/integrations/forges/descriptions';
import { FailedDelivery } from './FailedDelivery';
import { UnmatchedReviewers } from './UnmatchedReviewers';

const TEXT = BACKLOG.row;

export interface RowContext {
  view: BacklogView;
  actions: BacklogActions;
  nudge(row: BacklogItem): void;
}

export function BacklogRow({ row, view, actions, nudge }: RowContext & { row: BacklogItem }): VNode {
  const { pull, hours, severity, exemption, stale, failedDeliveries } = row;
  const { snapshot, now } = view;
  const { channel, skipWeekends } = snapshot.settings.backlog;
  const name = `${pull.repository.name} #${pull.number}`;
  const unmatched =
    exemption || stale ? [] : pendingReviewersIn([row]).filter((person) => isUnmatched(person, channel, snapshot));
  const notes = rowNotes(row, view);
  // A problem that the whole site's last sync (its "sweep") also had is shown once above the list, and not on each row.
  const hasOwnProblem =
    pull.problem && !snapshot.sweeps[pull.repository.site]?.problems.some(({ cause }) => cause === pull.problem?.cause);
  return (
    <li class={`entry ${severity}`}>
      <p class="age">
        <b title={BACKLOG.exactAge(hours, skipWeekends)}>{BACKLOG.age(hours)}</b> <span class="tag">{severity}</span>
      </p>
      <div class="about">
        <h4>
          <a href={pull.url} target="_blank" rel="noreferrer" dir="auto" title={pull.title}>
            {pull.title}
          </a>
        </h4>
        <p class="details">
          <span>
            <bdi>{name}</bdi> · {FORGES[pull.repository.forge].name}
            {pull.author && (
              <>
                {' '}
                · <bdi>{TEXT.by(pull.author.handle, pull.owners)}</bdi>
              </>
            )}
            <PullTools pull={pull} />
          </span>
          {pull.draft && <span class="tag">{TEXT.draft}</span>}
          {exemption && (
            <span class="tag">{TEXT.exempt(exemption.by, exemption.by === 'label' ? exemption.label : '')}</span>
          )}
          {stale && (
            <span class="tag stale" title={TEXT.staleAbout}>
              {TEXT.stale}
            </span>
          )}
        </p>
        <Turn pull={pull} />
        {notes.length > 0 && <p class="details">{notes.join(' · ')}</p>}
        <UnmatchedReviewers people={unmatched} channel={channel} snapshot={snapshot} />
        {hasOwnProblem && pull.problem && <ProblemNotice problem={pull.problem} openSettings={actions.openSettings} />}
        {failedDeliveries.map((record) => (
          <FailedDelivery key={record.id} record={record} forge={pull.repository.forge} now={now} actions={actions} />
        ))}
      </div>
      <button type="button" class="button" aria-label={TEXT.nudgeAbout(name)} onClick={() => nudge(row)}>
        {TEXT.nudge}
      </button>
    </li>
  );
}

/** Says whose turn it is to act on the pull request, and why. */
function Turn({ pull: { turn, owners, approvers } }: { pull: BacklogPull }): VNode {
  const detail = turnDetail(turn);
  return (
    <p class={`turn of-${turn.of}`}>
      <b>{turnName(turn, owners)}</b>
      {turn.of === 'approved' ? ` ${TEXT.approvedBy(approvers)}` : `: ${detail}`}
      {turn.of === 'author' && turn.why === 'request' && (
        <>
          {' '}
          <a href={turn.url} target="_blank" rel="noreferrer">
            {turn.words ? <q dir="auto">{renderInlineCode(turn.words)}</q> : TEXT.forChanges}
          </a>
          {turn.more > 0 && <span class="muted"> {TEXT.moreRequests(turn.more)}</span>}
        </>
      )}
    </p>
  );
}

function rowNotes(row: BacklogItem, { snapshot, now }: BacklogView): string[] {
  const { pull, history, exemption } = row;
  const settings = snapshot.settings.backlog;
  const colleagueComment = findColleagueComment(row, snapshot);
  const isExcludedFromAutomaticNudges =
    settings.channel !== 'manual' && !exemption && ruleFor(pull.repository, settings) === 'listed';
  return [
    pull.turn.of !== 'approved' && pull.approvers.length > 0 && TEXT.approvedSoFar(pull.approvers),
    pull.score !== null && TEXT.score(pull.score),
    history.escalatedAt !== undefined && TEXT.escalated(history.escalatedAt, now),
    history.nudgedAt !== undefined && TEXT.nudged(history.count, history.nudgedAt, now),
    history.copiedAt !== undefined && history.copiedAt >= (history.nudgedAt ?? 0) && TEXT.copied(history.copiedAt, now),
    colleagueComment && TEXT.colleague(colleagueComment.author?.handle ?? null),
    isExcludedFromAutomaticNudges && TEXT.notAutomatic,
  ].flatMap((note) => note || []);
}
