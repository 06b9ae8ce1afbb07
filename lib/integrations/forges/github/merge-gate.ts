// Works out what is blocking a pull request's merge (its "merge gate"), from the branch's rules and the merge state.

import type { MergeGate, PullRequest } from '@/lib/core/types/conversation';
import { orNull } from '@/lib/integrations/forges/common/attempt';
import { requiredChecks } from './checks';
import type { Client, Path, QueryResponse } from './client';
import { readPages } from './paging';
import { toActor } from './people';
import { MORE_RULES } from './queries';
import { type ActorNode, BranchNode, type ConversationNode, type MergeStateNode, RuleNode } from './schema';

/** Branch protection and rulesets together: the strictest of each applies. */
export interface BranchRules {
  /** The number of approvals that are required. */
  approvals: number;
  /** A code owner must approve. */
  codeOwners: boolean;
  /** Every thread must be resolved. */
  resolvedThreads: boolean;
  /** The names of the required checks. Undefined if no rule requires any. */
  checks: string[] | undefined;
  /**
   * The branch is protected, or has a ruleset about reviews. This can be true while the other fields require nothing,
   * because GitHub hides the requirements from a user who may bypass them.
   */
  exist: boolean;
}

/** Rules matter only where somebody could be holding up the merge. */
export function needsRules({ reviews, reviewRequests }: ConversationNode): boolean {
  return (
    reviews.nodes.some(({ state }) => state === 'CHANGES_REQUESTED') ||
    reviewRequests.nodes.some(({ asCodeOwner }) => asCodeOwner)
  );
}

/**
 * Whether the slow lookup of conflicts and CI checks is worth making. It is if the user (any of `ownUserIds`) is
 * holding up the merge, to see whether they are the only blocker. It also is if somebody has requested changes and no
 * visible rule requires approvals, to see whether that request blocks. Without ids, anybody may be the user.
 */
export function needsMergeState({ reviews, gate }: PullRequest, ownUserIds?: string[]): boolean {
  const isOwn = (id = ''): boolean => ownUserIds?.includes(id) ?? true;
  const decisions = reviews.filter(({ outcome }) => outcome !== 'commented');
  const objections = [...new Map(decisions.map((review) => [review.author?.id, review])).values()].filter(
    ({ outcome }) => outcome === 'changes-requested',
  );
  return (
    gate.requiredReviewers.some((id) => isOwn(id)) ||
    objections.some(({ author }) => isOwn(author?.id) || !gate.approvalsRequired)
  );
}

function toBranchRules(branch: BranchNode): BranchRules {
  const protection = branch.refUpdateRule;
  const rulesets = branch.rules.nodes;
  const parameters = rulesets.flatMap((rule) => rule.parameters ?? []);
  const checks = [
    ...(protection?.requiredStatusCheckContexts ?? []).flatMap((name) => name ?? []),
    ...parameters.flatMap(({ requiredStatusChecks = [] }) => requiredStatusChecks.map(({ context }) => context)),
  ];
  return {
    approvals: Math.max(
      protection?.requiredApprovingReviewCount ?? 0,
      ...parameters.map((rule) => rule.requiredApprovingReviewCount),
    ),
    codeOwners: protection?.requiresCodeOwnerReviews || parameters.some((rule) => rule.requireCodeOwnerReview),
    resolvedThreads:
      protection?.requiresConversationResolution || parameters.some((rule) => rule.requiredReviewThreadResolution),
    checks: checks.length || rulesets.some(({ type }) => type === 'REQUIRED_STATUS_CHECKS') ? checks : undefined,
    exist: protection !== null || rulesets.some(({ type }) => type === 'PULL_REQUEST'),
  };
}

/** Counts the current approvals from people who may push. */
export function approvalCount({ reviews }: ConversationNode): number {
  const decisive = reviews.nodes.filter(
    ({ state = 'COMMENTED', authorCanPushToRepository }) =>
      authorCanPushToRepository && state !== 'COMMENTED' && state !== 'PENDING',
  );
  const latest = new Map(decisive.map(({ author, state }) => [author?.id, state]));
  return [...latest.values()].filter((state) => state === 'APPROVED').length;
}

/**
 * GitHub's `reviewDecision` is used where it is about approvals. That decision can be missing under a ruleset, and a
 * request for changes hides it, so then the approvals are counted.
 */
export function toApprovalState(
  node: ConversationNode,
  rules: BranchRules | null,
): Pick<PullRequest, 'lacksApprovals' | 'hasRequiredApprovals'> {
  if (node.reviewDecision === 'REVIEW_REQUIRED') return { lacksApprovals: true, hasRequiredApprovals: false };
  if (node.reviewDecision === 'APPROVED') return { lacksApprovals: false, hasRequiredApprovals: rules?.exist ?? true };
  const required = rules?.approvals ?? 0;
  const awaitsOwner = Boolean(rules?.codeOwners) && node.reviewRequests.nodes.some(({ asCodeOwner }) => asCodeOwner);
  const lacksApprovals = approvalCount(node) < required || awaitsOwner;
  return { lacksApprovals, hasRequiredApprovals: required > 0 && !lacksApprovals };
}

/**
 * The one code owner whose approval is certainly required, or nobody. If several owners were asked, or one has
 * approved, somebody else's approval may be enough.
 */
function requiredOwner(node: ConversationNode, rules: BranchRules | null): ActorNode | null {
  const requests = node.reviewRequests.nodes;
  const [owner, secondOwner] = requests.filter(({ asCodeOwner }) => asCodeOwner);
  const isSame = (one: ActorNode | null, other: ActorNode | null): boolean =>
    one?.id === other?.id && one?.combinedSlug === other?.combinedSlug;
  // A review that only comments removes its author's review request, which was the only sign that they are a code
  // owner. So anybody who was asked, is no longer asked and has not approved may be another owner.
  const leftWithoutApproving = (asked: ActorNode | null): boolean =>
    !requests.some(({ requestedReviewer }) => isSame(requestedReviewer, asked)) &&
    !node.reviews.nodes.some(({ author, state }) => author && isSame(author, asked) && state === 'APPROVED');
  const mayHaveOtherOwner = node.timelineItems.nodes.some(
    ({ requestedReviewer }) => requestedReviewer !== undefined && leftWithoutApproving(requestedReviewer),
  );
  return owner && !secondOwner && !mayHaveOtherOwner && rules?.codeOwners && node.reviewDecision !== 'APPROVED'
    ? owner.requestedReviewer
    : null;
}

export function toMarkedRequired(node: ConversationNode, rules: BranchRules | null): string[] {
  const owner = toActor(requiredOwner(node, rules));
  return owner ? [owner.id] : [];
}

export function toMergeGate(node: ConversationNode, rules: BranchRules | null, merge?: MergeStateNode): MergeGate {
  const checks = requiredChecks(merge?.statusCheckRollup, rules?.checks);
  const threadsBlock = rules?.resolvedThreads && node.reviewThreads.nodes.some(({ isResolved }) => !isResolved);
  // A user who may bypass protection sees no rules, so the merge state has to show that requested changes block.
  // BLOCKED gives no reason, so it proves that only if neither checks nor threads can be the reason.
  const blockedOnReview =
    merge?.mergeStateStatus === 'BLOCKED' &&
    node.reviewDecision === 'CHANGES_REQUESTED' &&
    checks === 'passed' &&
    !threadsBlock;
  // A team has no id here, and any of its members can stand in for another.
  const ownerId = requiredOwner(node, rules)?.id;
  return {
    rulesUnread: rules === null && needsRules(node),
    requiredReviewers: ownerId ? [ownerId] : [],
    changesRequestedBlocks: Boolean(rules?.approvals || rules?.codeOwners) || blockedOnReview,
    approvalsRequired: rules?.approvals ?? 0,
    threadsMustBeResolved: rules?.resolvedThreads ?? false,
    blockedOtherwise:
      checks === 'blocking' || merge?.mergeable === 'CONFLICTING' || merge?.mergeStateStatus === 'BEHIND',
  };
}

/**
 * Returns a function that gives the rules of the branch at a path of a response, or null if any cannot be read. Further
 * pages of rules are fetched once for each branch.
 */
export function rulesReader(client: Client): (response: QueryResponse, path: Path) => Promise<BranchRules | null> {
  const rulesByBranchId = new Map<string | undefined, Promise<BranchNode['rules']>>();
  return (response, path) =>
    orNull(async () => {
      const branch = response.at(path, BranchNode);
      if (!branch.rules.next) return toBranchRules(branch);
      const { id } = branch;
      const rules =
        rulesByBranchId.get(id) ?? readPages(client, branch.rules, { query: MORE_RULES, id, node: RuleNode });
      rulesByBranchId.set(id, rules);
      return toBranchRules({ ...branch, rules: await rules });
    });
}
