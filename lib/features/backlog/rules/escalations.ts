import type { Settings } from '@/lib/core/settings/types';
import type { Instant } from '@/lib/core/types/conversation';
import type { BacklogSnapshot } from '@/lib/features/backlog/snapshot-types';
import { isInCooldown, isUnsettled } from './failed-deliveries';
import { type BacklogItem, mayEscalate } from './rows';

export function newlyCritical(rows: BacklogItem[]): BacklogItem[] {
  return rows.filter((row) => mayEscalate(row) && !row.stale && row.history.escalatedAt === undefined);
}

/**
 * Returns the rows that have escalated although they are not old enough, because the threshold has since been raised or
 * the clock was ahead. A pull request that is young only because it left draft after escalating is not included.
 */
export function escalatedEarly(rows: BacklogItem[], { settings }: BacklogSnapshot, now: Instant): BacklogItem[] {
  return rows.filter(
    ({ pull, hours, history: { escalatedAt } }) =>
      escalatedAt !== undefined &&
      hours < settings.backlog.criticalHours &&
      (escalatedAt > now || pull.agesFrom <= escalatedAt),
  );
}

/** The team lead's setting is kept when its channel is removed, so the channel has to be checked too. */
export function isLeadSetUp({ backlog: { lead }, channels }: Settings): boolean {
  return lead !== null && lead.channel in channels;
}

/** The escalated rows of which the user or the lead has yet to be notified. The message says whose turn it is. */
export function awaitingNotification(who: 'user' | 'lead', rows: BacklogItem[]): BacklogItem[] {
  return rows.filter(
    ({ pull, pinned, stale, history }) => pinned && !stale && !pull.provisional && history.owed?.includes(who),
  );
}

/**
 * Returns the rows to tell the team lead about now. A row is left out if an earlier message about it may have arrived,
 * or was refused a short while ago.
 */
export function rowsToTellLead(rows: BacklogItem[], { settings }: BacklogSnapshot, now: Instant): BacklogItem[] {
  if (!isLeadSetUp(settings)) return [];
  return awaitingNotification('lead', rows).filter(
    ({ failedDeliveries }) =>
      !failedDeliveries.some(
        (each) => each.about.kind === 'escalation' && (isUnsettled(each) || isInCooldown(each, now)),
      ),
  );
}
