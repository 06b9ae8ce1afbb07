import type { Pull } from './pull';

/** What GitHub derives about a merge from the reviews and the branch's rules. */
export function mergeStateOf(pull: Pull): {
  reviewDecision: string | null;
  mergeStateStatus: string;
  mergeable: string;
} {
  const rules = [pull.repository.protection, pull.repository.ruleset].filter((rule) => rule !== null);
  const decisive = pull.reviews.filter(({ state, canPush }) => canPush && state !== 'COMMENTED' && state !== 'PENDING');
  const standing = [...new Map(decisive.map(({ author, state }) => [author, state])).values()];
  const approvals = standing.filter((state) => state === 'APPROVED').length;
  const objected = standing.includes('CHANGES_REQUESTED');

  const gated = rules.some((rule) => rule.approvals || rule.codeOwners);
  const short = rules.some(
    (rule) =>
      approvals < (rule.approvals ?? 0) ||
      (rule.codeOwners && !approvals && pull.requests.some(({ asCodeOwner }) => asCodeOwner)),
  );
  const blocked =
    (gated && (objected || short)) ||
    rules.some(
      (rule) =>
        (rule.checks && pull.checks !== 'SUCCESS') ||
        (rule.resolvedThreads && pull.threads.some(({ resolved }) => !resolved)),
    );
  return {
    // A decision can be given where reviews gate nothing.
    reviewDecision: objected ? 'CHANGES_REQUESTED' : short ? 'REVIEW_REQUIRED' : approvals ? 'APPROVED' : null,
    mergeStateStatus: pull.conflicts ? 'DIRTY' : blocked ? 'BLOCKED' : 'CLEAN',
    mergeable: pull.conflicts ? 'CONFLICTING' : 'MERGEABLE',
  };
}
