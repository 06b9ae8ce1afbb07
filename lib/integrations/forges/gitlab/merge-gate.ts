// Reads a merge request's approvals and reviewers, and works out what is blocking its merge (its "merge gate").

import type * as v from 'valibot';
import type { MergeGate } from '@/lib/core/types/conversation';
import { ifAllowed, ifReadable } from '@/lib/integrations/forges/common/attempt';
import { failedWith } from '@/lib/integrations/forges/failure';
import type { Client } from './client';
import { ApprovalState, Approvals, type MergeRequestNode, ReviewerNode, type UserNode } from './schema';

export interface ReviewState {
  reviewers: ReviewerNode[];
  approvedBy: UserNode[];
  /** Null when there may be rules, and they could not be read. */
  rules: v.InferOutput<typeof ApprovalState>['rules'] | null;
  /** A request failed in a way that the next scan may not repeat. */
  hasTransientError: boolean;
}

/**
 * The values of `detailed_merge_status` that have nothing to do with reviews. GitLab gives only one reason at a time.
 */
const OTHER_BLOCKERS =
  /^(?:ci_|conflict|need_rebase|commits_status|status_checks|merge_request_blocked|security_policy|jira_)/;

export async function readReviewState(client: Client, path: string, node: MergeRequestNode): Promise<ReviewState> {
  let hasTransientError = false;
  const recordError = (error: unknown): never => {
    hasTransientError ||= !failedWith(error, 'forbidden', 'not-found');
    throw error;
  };
  const approvals = await ifReadable(client.get(`${path}/approvals`, Approvals).catch(recordError));
  const approvedBy = approvals?.approved_by.map(({ user }) => user) ?? [];
  // The free tier has no approval rules and refuses to list them. That refusal would look like unreadable rules, so
  // they are not requested if no approval is required.
  const state =
    approvals?.approvals_required === 0
      ? { rules: [] }
      : await ifReadable(client.get(`${path}/approval_state`, ApprovalState).catch(recordError));
  const reviewers = node.reviewers.length
    ? await ifAllowed(client.list(`${path}/reviewers`, ReviewerNode).catch(recordError), 'unreadable')
    : [];
  // An older server has no review states. Each reviewer then starts as `approved`, which is corrected below.
  const reported = reviewers ?? node.reviewers.map((user) => ({ user, state: 'approved', created_at: undefined }));
  // The state `approved` is checked against the approvals, since a push can remove an approval and leave the state.
  const isLapsed = ({ user, state }: ReviewerNode): boolean =>
    state === 'approved' && approvals !== null && !approvedBy.some(({ id }) => id === user.id);
  const current = reported.map((reviewer) => (isLapsed(reviewer) ? { ...reviewer, state: 'unapproved' } : reviewer));
  return { reviewers: current, approvedBy, rules: state?.rules ?? null, hasTransientError };
}

export function toMergeGate(node: MergeRequestNode, { rules }: ReviewState): MergeGate {
  const approvalsRequired = Math.max(0, ...(rules ?? []).map((rule) => rule.approvals_required));
  // The unmet rules that need the approval of every eligible approver, so that each of them is required.
  const unanimousRules = (rules ?? []).filter(
    (rule) =>
      !rule.approved && !rule.contains_hidden_groups && rule.eligible_approvers.length <= rule.approvals_required,
  );
  return {
    rulesUnread: rules === null,
    // Requested changes block on the paid tiers only, which are those that can require approvals.
    changesRequestedBlocks:
      node.detailed_merge_status === 'requested_changes' ||
      (approvalsRequired > 0 && node.detailed_merge_status !== 'mergeable'),
    requiredReviewers: unanimousRules.flatMap(({ eligible_approvers, approved_by }) =>
      eligible_approvers.filter((user) => !approved_by.some(({ id }) => id === user.id)).map(({ id }) => String(id)),
    ),
    approvalsRequired,
    threadsMustBeResolved: !node.blocking_discussions_resolved,
    blockedOtherwise: node.has_conflicts || OTHER_BLOCKERS.test(node.detailed_merge_status),
  };
}
