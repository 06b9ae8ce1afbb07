// What the second opinion means for alerts.
import type { FeedbackRequest } from '@/lib/features/radar/engine/types';
import type { JudgedPull, Snapshot } from '@/lib/features/radar/types';
import { forgeTime } from '@/lib/integrations/forges/sync/scope';
import { consentFor } from './consent';

/** Whether the LLM may be about to take a request off the report. */
export function awaitsSecondOpinion(pull: JudgedPull, { commentId }: FeedbackRequest): boolean {
  return pull.secondOpinion?.pending.includes(commentId) ?? false;
}

/** Whether the LLM listed a comment that was there before the second opinion was turned on, and so is not news. */
export function predatesSecondOpinion(pull: JudgedPull, item: FeedbackRequest, { settings, scan }: Snapshot): boolean {
  const consent = item.bySecondOpinion && consentFor(pull.repository, settings);
  return consent ? item.sourceUpdatedAt < forgeTime(pull.repository, scan, consent.since) : false;
}
