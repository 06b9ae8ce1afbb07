// Reads a pull request's branch policies, and works out what is blocking its merge (its "merge gate").

import type { MergeGate } from '@/lib/core/types/conversation';
import { ifReadable } from '@/lib/integrations/forges/common/attempt';
import { type Client, listOf } from './client';
import { EvaluationNode, type PullNode } from './schema';

// The ids of Azure DevOps' built-in policy types.
const MINIMUM_REVIEWERS = 'fa4e907d-c16b-4a4c-9dfa-4906e5d171dd';
const REQUIRED_REVIEWERS = 'fd2167ab-b0be-447a-8ec8-39368250530e';
const COMMENT_RESOLUTION = 'c6a1889d-b943-4856-b76f-9e46bb6b0df2';
const APPROVAL_POLICIES = [MINIMUM_REVIEWERS, REQUIRED_REVIEWERS];
const REVIEW_POLICIES = [...APPROVAL_POLICIES, COMMENT_RESOLUTION];

/** Null when the policies were not needed, or could not be read. */
export type Policies = {
  approvalsRequired: number;
  lacksApprovals: boolean;
  hasRequiredApprovals: boolean;
  downvotesBlock: boolean;
  threadsMustBeResolved: boolean;
  hasUnmetNonReviewPolicy: boolean;
} | null;

/** The reviewers who can hold up the merge: they voted against it (below 0), or are required and have not voted (0). */
function blockingReviewers({ reviewers }: PullNode): PullNode['reviewers'] {
  return reviewers.filter(
    ({ vote, isRequired, hasDeclined }) => !hasDeclined && (vote < 0 || (isRequired && vote === 0)),
  );
}

/** Null if the evaluations cannot be read. */
export function readEvaluations(client: Client, projectId: string, number: number): Promise<EvaluationNode[] | null> {
  // The id is built here, since the pull request's own `artifactId` finds nothing.
  const artifactId = `vstfs:///CodeReview/CodeReviewId/${projectId}/${number}`;
  const request = client.get(
    `${projectId}/_apis/policy/evaluations`,
    listOf(EvaluationNode),
    { artifactId },
    'preview',
  );
  // A token without the scope for policies gets the same response as an invalid sign-in, so those causes are ignored.
  return ifReadable(request, 'token-rejected', 'signed-out');
}

export async function readPolicies(client: Client, pull: PullNode): Promise<Policies> {
  // Once somebody has approved, only a policy tells whether that is enough.
  if (!blockingReviewers(pull).length && !pull.reviewers.some(({ vote }) => vote > 0)) return null;
  const evaluations = await readEvaluations(client, pull.repository.project.id, pull.pullRequestId);
  if (!evaluations) return null;

  const enforced = evaluations.filter(
    ({ status, configuration }) => configuration.isEnabled && configuration.isBlocking && status !== 'notApplicable',
  );
  const settingsOf = (type: string) =>
    enforced.flatMap(({ configuration }) => (configuration.type.id === type ? configuration.settings : []));
  const approvalPolicies = enforced.filter(({ configuration }) => APPROVAL_POLICIES.includes(configuration.type.id));
  // A reviewer can also be made required by hand, with no policy behind it.
  const lacksApprovals =
    approvalPolicies.some(({ status }) => status !== 'approved') ||
    blockingReviewers(pull).some(({ isRequired }) => isRequired);
  return {
    approvalsRequired: Math.max(
      0,
      ...settingsOf(MINIMUM_REVIEWERS).map(({ minimumApproverCount }) => minimumApproverCount),
    ),
    lacksApprovals,
    hasRequiredApprovals: approvalPolicies.length > 0 && !lacksApprovals,
    downvotesBlock: settingsOf(MINIMUM_REVIEWERS).some(({ allowDownvotes }) => !allowDownvotes),
    threadsMustBeResolved: settingsOf(COMMENT_RESOLUTION).length > 0,
    hasUnmetNonReviewPolicy: enforced.some(
      ({ status, configuration }) => status !== 'approved' && !REVIEW_POLICIES.includes(configuration.type.id),
    ),
  };
}

export function toMergeGate(pull: PullNode, policies: Policies): MergeGate {
  const required = policies ? blockingReviewers(pull).filter(({ isRequired }) => isRequired) : [];
  return {
    rulesUnread: !policies && blockingReviewers(pull).length > 0,
    changesRequestedBlocks: Boolean(policies?.downvotesBlock) || required.some(({ vote }) => vote < 0),
    requiredReviewers: required.map(({ id }) => id),
    approvalsRequired: policies?.approvalsRequired ?? 0,
    threadsMustBeResolved: policies?.threadsMustBeResolved ?? false,
    blockedOtherwise: Boolean(policies?.hasUnmetNonReviewPolicy) || pull.mergeStatus === 'conflicts',
  };
}
