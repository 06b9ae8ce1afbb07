import type { BacklogSnapshot } from '../../model/backlog-snapshot';
import type { Instant } from '../../model/conversation';
import { mayEscalate, type Row } from './rows';
import { isResting, isUnsettled } from './setbacks';

export function newlyCritical(rows: Row[]): Row[] {
  return rows.filter((row) => mayEscalate(row) && !row.stale && row.history.escalatedAt === undefined);
}

/** The escalations that somebody has yet to hear of. */
export function owedTo(who: 'user' | 'lead', rows: Row[]): Row[] {
  return rows.filter(({ pinned, stale, history }) => pinned && !stale && history.owed?.includes(who));
}

/** Without those whose message may have arrived, or was refused a short while ago. */
export function dueToLead(rows: Row[], { settings }: BacklogSnapshot, now: Instant): Row[] {
  if (!settings.backlog.lead) return [];
  return owedTo('lead', rows).filter(
    ({ setbacks }) =>
      !setbacks.some((each) => each.about.kind === 'escalation' && (isUnsettled(each) || isResting(each, now))),
  );
}
