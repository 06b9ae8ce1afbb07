import type * as v from 'valibot';
import type { MergeGate } from '../../model/conversation';
import { failedWith } from '../failure';
import type { Client } from './client';
import { BRANCH_RULES } from './queries';
import { type ConversationNode, ProtectionNode, pageOf, RuleNode } from './schema';

/** Branch protection and rulesets together: the strictest of each applies. */
export interface BranchRules {
  approvals: number;
  codeOwners: boolean;
  resolvedThreads: boolean;
  checks: boolean;
}

/** Rules matter only where somebody could be holding up the merge. */
export function needsRules({ reviews, reviewRequests }: ConversationNode): boolean {
  return (
    reviews.nodes.some(({ state }) => state === 'CHANGES_REQUESTED') ||
    reviewRequests.nodes.some(({ asCodeOwner }) => asCodeOwner)
  );
}

/** Null when the token may not see them, which proves nothing either way. */
export async function readBranchRules(
  client: Client,
  repositoryId: string,
  branch: string,
): Promise<BranchRules | null> {
  const rulesets: v.InferOutput<typeof RuleNode>[] = [];
  let protection: v.InferOutput<typeof ProtectionNode>;
  let after: string | null = null;
  try {
    do {
      const answer = await client.query(BRANCH_RULES, { id: repositoryId, branch: `refs/heads/${branch}`, after });
      protection = answer.at(['node', 'ref', 'refUpdateRule'], ProtectionNode);
      const page = answer.at(['node', 'ref', 'rules'], pageOf(RuleNode));
      rulesets.push(...page.nodes);
      after = page.next;
    } while (after);
  } catch (error) {
    if (failedWith(error, 'forbidden', 'not-found', 'unreadable')) return null;
    throw error;
  }
  const reviewRules = rulesets.flatMap(({ parameters }) => parameters ?? []);
  return {
    approvals: Math.max(
      protection?.requiredApprovingReviewCount ?? 0,
      ...reviewRules.map((rule) => rule.requiredApprovingReviewCount),
    ),
    codeOwners: protection?.requiresCodeOwnerReviews || reviewRules.some((rule) => rule.requireCodeOwnerReview),
    resolvedThreads:
      protection?.requiresConversationResolution || reviewRules.some((rule) => rule.requiredReviewThreadResolution),
    checks:
      Boolean(protection?.requiredStatusCheckContexts?.length) ||
      rulesets.some(({ type }) => type === 'REQUIRED_STATUS_CHECKS'),
  };
}

/** With several code owners asked, or one who has approved, somebody else's approval may be enough. */
export function isRequiredReviewer(node: ConversationNode, rules: BranchRules | null): boolean {
  const owners = node.reviewRequests.nodes.filter(({ asCodeOwner }) => asCodeOwner);
  return Boolean(rules?.codeOwners) && owners.length === 1 && node.reviewDecision !== 'APPROVED';
}

export function toMergeGate(node: ConversationNode, rules: BranchRules | null): MergeGate {
  const checksBlock = Boolean(rules?.checks) && (node.statusCheckRollup?.state ?? 'SUCCESS') !== 'SUCCESS';
  // Somebody who may bypass protection sees no rule. BLOCKED gives no reason, so it is proof only if checks are not one.
  const blockedOnReview =
    node.mergeStateStatus === 'BLOCKED' && node.reviewDecision === 'CHANGES_REQUESTED' && !checksBlock;
  return {
    changesRequestedBlocks: Boolean(rules?.approvals || rules?.codeOwners) || blockedOnReview,
    approvalsRequired: rules?.approvals ?? 0,
    threadsMustBeResolved: rules?.resolvedThreads ?? false,
    blockedOtherwise: checksBlock || node.mergeable === 'CONFLICTING' || node.mergeStateStatus === 'BEHIND',
  };
}
