// The world as GraphQL objects, seen through one token. A field that is a function is resolved on demand.

import type { Token, User } from './accounts';
import { objectAt } from './code';
import { hunkOf, threadLines } from './hunks';
import { checksOf, mergeStateOf } from './merge-state';
import {
  type Check,
  type Comment,
  type Commit,
  type Pull,
  REQUIRED_CHECK,
  type Repository,
  type Review,
  type ReviewRequest,
  type Thread,
} from './pull';
import { search } from './search';
import { ownerOf, type World } from './world';

export class TypedError extends Error {
  constructor(
    readonly type: string,
    message: string,
    readonly extensions?: Record<string, unknown>,
  ) {
    super(message);
  }
}

interface Paging {
  first?: number;
  last?: number;
  after?: string | null;
}

function connection<T>(items: T[], toNode: (item: T) => unknown, { first, last, after }: Paging): object {
  const start = last ? Math.max(0, items.length - last) : after ? Number(atob(after).replace('cursor:', '')) : 0;
  const end = Math.min(items.length, start + (first ?? last ?? 0));
  const pageInfo = { hasNextPage: end < items.length, endCursor: end > start ? btoa(`cursor:${end}`) : null };
  return { nodes: items.slice(start, end).map(toNode), totalCount: items.length, pageInfo };
}

/** GitHub's times have whole seconds. */
function time(instant: number | null): string | null {
  return instant === null ? null : `${new Date(instant).toISOString().slice(0, 19)}Z`;
}

export function rootFor(world: World, token: Token): object {
  const may = (permission: string, repository: Repository): boolean => world.permits(token, permission, repository);
  const refused = (): TypedError =>
    new TypedError('FORBIDDEN', 'Resource not accessible by personal access token', { saml_failure: false });
  const isVisible = (review: Review): boolean => review.state !== 'PENDING' || review.author === token.user;

  function actor(user: User | null): object | null {
    return (
      user && {
        __typename: user.type,
        id: `U_${user.number}`,
        login: user.login.replace(/\[bot\]$/, ''),
        name: user.name,
      }
    );
  }

  function written(pull: Pull, comment: Comment, prefix: string, anchor: string): object {
    return {
      id: `${prefix}_${comment.number}`,
      fullDatabaseId: String(comment.number),
      url: `${pull.url}#${anchor}${comment.number}`,
      author: actor(comment.author),
      body: comment.body,
      createdAt: time(comment.createdAt),
      lastEditedAt: time(comment.editedAt),
      isMinimized: comment.minimized,
    };
  }

  function reviewNode(pull: Pull, review: Review): object {
    const submittedAt = review.state === 'PENDING' ? null : time(review.createdAt);
    return {
      ...written(pull, review, 'PRR', 'pullrequestreview-'),
      state: review.state,
      submittedAt,
      authorCanPushToRepository: review.canPush,
    };
  }

  function threadNode(pull: Pull, thread: Thread): object {
    const toNode = (comment: Thread['comments'][number]): object => ({
      ...written(pull, comment, 'PRRC', 'discussion_r'),
      state: comment.review.state === 'PENDING' ? 'PENDING' : 'SUBMITTED',
      pullRequestReview: reviewNode(pull, comment.review),
      // A reply repeats the hunk.
      diffHunk: () => hunkOf(thread),
      originalCommit: () =>
        may('contents', pull.repository) ? { oid: (thread.anchor ?? pull.branch).head.id } : refused(),
    });
    return {
      __typename: 'PullRequestReviewThread',
      id: `PRRT_${thread.number}`,
      path: thread.path,
      isResolved: thread.resolved,
      isOutdated: thread.outdated,
      ...threadLines(thread),
      // These tell what the user may do, whatever the token may.
      viewerCanReply: pull.mayComment(token.user),
      viewerCanResolve: !thread.resolved && pull.mayResolve(token.user),
      viewerCanUnresolve: thread.resolved && pull.mayResolve(token.user),
      comments: (paging: Paging) =>
        connection(
          thread.comments.filter(({ review }) => isVisible(review)),
          toNode,
          paging,
        ),
    };
  }

  function commitNode({ maker, committedAt, viaWeb }: Commit): object {
    return {
      __typename: 'Commit',
      committedDate: time(committedAt),
      committedViaWeb: viaWeb,
      author: { user: actor(maker) },
      committer: { user: viaWeb ? null : actor(maker) },
    };
  }

  function workOutMerge(pull: Pull): ReturnType<typeof mergeStateOf> {
    world.mergesWorkedOut.push(pull);
    return mergeStateOf(pull);
  }

  /** Its state covers every check, required or not. */
  function rollupNode(pull: Pull): object | null {
    const { repository } = pull;
    const checks = checksOf(pull);
    const toNode = ({ name, state, isRun, startedAt = pull.createdAt }: Check): object => {
      const isRequired =
        name === REQUIRED_CHECK && Boolean(repository.protection?.checks || repository.ruleset?.checks);
      if (!isRun) return { __typename: 'StatusContext', context: name, state, isRequired };
      // A fine-grained token cannot be given the permission for check runs.
      if (!may('checks', repository)) return refused();
      const progress = state === 'PENDING' ? { status: 'IN_PROGRESS' } : { status: 'COMPLETED', conclusion: state };
      return { __typename: 'CheckRun', name, startedAt: time(startedAt), ...progress, isRequired };
    };
    const state = ['FAILURE', 'PENDING', 'SUCCESS'].find((each) => checks.some((check) => check.state === each));
    return state ? { state, contexts: (paging: Paging) => connection(checks, toNode, paging) } : null;
  }

  function pullNode(pull: Pull): object {
    const { repository } = pull;
    const reviewerOf = ({ reviewer }: ReviewRequest): object | null =>
      typeof reviewer !== 'string'
        ? actor(reviewer)
        : may('members', repository)
          ? { __typename: 'Team', combinedSlug: reviewer }
          : refused();
    const dismissal = (review: Review): object => ({
      __typename: 'ReviewDismissedEvent',
      previousReviewState: review.dismissal?.previousState,
      dismissalMessage: review.dismissal?.byPush ? null : 'No longer applies.',
      review: reviewNode(pull, review),
    });
    return {
      __typename: 'PullRequest',
      id: `PR_${pull.id}`,
      number: pull.number,
      url: pull.url,
      title: pull.title,
      state: pull.state,
      isDraft: pull.draft,
      locked: pull.locked,
      labels: (paging: Paging) => connection(pull.labels, (name) => ({ name }), paging),
      author: actor(pull.author),
      // This list can hold only users, so a coding agent appears in it as one.
      assignees: (paging: Paging) =>
        connection(pull.assignees, (user) => ({ ...actor(user), __typename: 'User' }), paging),
      createdAt: time(pull.createdAt),
      updatedAt: time(pull.updatedAt),
      baseRef: () => (may('contents', repository) ? refNode(repository) : refused()),
      headRef: () =>
        pull.fromFork ? null : may('contents', repository) ? { target: commitNode(pull.lastCommit) } : refused(),
      headRefOid: pull.head(),
      headRefName: pull.branch.name,
      body: pull.branch.description,
      baseRefOid: pull.branch.base.id,
      changedFiles: () => pull.branch.size?.files ?? pull.branch.differences().length,
      additions: () => pull.branch.measure().additions,
      deletions: () => pull.branch.measure().deletions,
      reviewDecision: () => mergeStateOf(pull).reviewDecision,
      mergeStateStatus: () => workOutMerge(pull).mergeStateStatus,
      mergeable: () => workOutMerge(pull).mergeable,
      repository: () => repositoryNode(repository),
      statusCheckRollup: () => (may('statuses', repository) ? rollupNode(pull) : refused()),
      comments: (paging: Paging) =>
        connection(pull.comments, (each) => written(pull, each, 'IC', 'issuecomment-'), paging),
      reviews: (paging: Paging) => connection(pull.reviews.filter(isVisible), (each) => reviewNode(pull, each), paging),
      reviewThreads: (paging: Paging) =>
        connection(
          pull.threads.filter(({ comments }) => comments.some(({ review }) => isVisible(review))),
          (each) => threadNode(pull, each),
          paging,
        ),
      reviewRequests: (paging: Paging) =>
        connection(pull.requests, (each) => ({ ...each, requestedReviewer: reviewerOf(each) }), paging),
      timelineItems({ itemTypes = [], ...paging }: Paging & { itemTypes?: string[] }) {
        const requests = pull.requestEvents
          .filter(({ removed }) =>
            itemTypes.includes(removed ? 'REVIEW_REQUEST_REMOVED_EVENT' : 'REVIEW_REQUESTED_EVENT'),
          )
          .map((each) => ({
            __typename: each.removed ? 'ReviewRequestRemovedEvent' : 'ReviewRequestedEvent',
            actor: actor(each.actor),
            createdAt: time(each.at),
            requestedReviewer: reviewerOf(each),
          }));
        const events = {
          REVIEW_DISMISSED_EVENT: pull.reviews.filter((each) => each.dismissal).map(dismissal),
          READY_FOR_REVIEW_EVENT: pull.readyTimes.map((at) => ({
            __typename: 'ReadyForReviewEvent',
            createdAt: time(at),
          })),
        };
        return connection(
          [
            ...requests,
            ...Object.entries(events).flatMap(([type, list]): object[] => (itemTypes.includes(type) ? list : [])),
          ],
          (event) => event,
          paging,
        );
      },
    };
  }

  function refNode({ number, protection, bypassers, ruleset, otherRules = 0, rulesHidden, git }: Repository): object {
    const identity = { __typename: 'Ref', id: `REF_${number}` };
    const target = { __typename: 'Commit', oid: git.tip.id };
    if (rulesHidden) return { ...identity, target, refUpdateRule: refused, rules: refused };
    const parameters = ruleset && {
      __typename: 'PullRequestParameters',
      requiredApprovingReviewCount: ruleset.approvals ?? 0,
      requireCodeOwnerReview: ruleset.codeOwners ?? false,
      requiredReviewThreadResolution: ruleset.resolvedThreads ?? false,
    };
    const rules = [
      ...Array.from({ length: otherRules }, () => ({ type: 'DELETION' })),
      parameters && { type: 'PULL_REQUEST', parameters },
      ruleset?.checks && {
        type: 'REQUIRED_STATUS_CHECKS',
        parameters: {
          __typename: 'RequiredStatusChecksParameters',
          requiredStatusChecks: [{ context: REQUIRED_CHECK }],
        },
      },
    ];
    return {
      ...identity,
      target,
      refUpdateRule: protection && {
        requiredApprovingReviewCount: bypassers.includes(token.user.login) ? 0 : (protection.approvals ?? null),
        requiresCodeOwnerReviews: protection.codeOwners ?? false,
        requiresConversationResolution: protection.resolvedThreads ?? false,
        requiredStatusCheckContexts: protection.checks ? [REQUIRED_CHECK] : [],
      },
      rules: (paging: Paging) => connection(rules.filter(Boolean), (rule) => rule, paging),
    };
  }

  function repositoryNode(repository: Repository): object {
    return {
      __typename: 'Repository',
      id: `R_${repository.number}`,
      nameWithOwner: repository.name,
      isArchived: repository.archived ?? false,
      isInOrganization: Boolean(world.findOrganisation(ownerOf(repository))),
      object: ({ expression }: { expression: string }) =>
        may('contents', repository) ? objectAt(repository.git, expression) : refused(),
      pullRequest({ number }: { number: number }) {
        if (!may('pull_requests', repository)) return refused();
        const pull = repository.pulls.find((each) => each.number === number);
        return pull
          ? pullNode(pull)
          : new TypedError('NOT_FOUND', `Could not resolve to a PullRequest with the number of ${number}.`);
      },
      pullRequests({
        states,
        orderBy,
        ...paging
      }: Paging & { states?: string[]; orderBy?: { field: string; direction: string } }) {
        if (!may('pull_requests', repository)) return refused();
        const field = orderBy?.field === 'UPDATED_AT' ? 'updatedAt' : 'createdAt';
        const pulls = repository.pulls
          .filter(({ state }) => states?.includes(state) ?? true)
          .sort((a, b) => a[field] - b[field]);
        return connection(orderBy?.direction === 'DESC' ? pulls.reverse() : pulls, pullNode, paging);
      },
    };
  }

  function guarded(
    repository: Repository | undefined,
    asked: string,
    node: (repository: Repository) => object,
  ): object {
    const access = repository ? world.access(token, repository) : 'hidden';
    if (repository && access === 'readable') return node(repository);
    return access === 'sso'
      ? new TypedError('FORBIDDEN', 'Resource protected by organization SAML enforcement.', { saml_failure: true })
      : new TypedError('NOT_FOUND', `Could not resolve to a node for '${asked}'.`);
  }

  function node({ id }: { id: string }): object {
    const [kind, digits] = id.split('_');
    const wanted = Number(digits);
    for (const repository of world.repositories) {
      if (kind === 'R' && repository.number === wanted) return guarded(repository, id, repositoryNode);
      if (kind === 'REF' && repository.number === wanted) return guarded(repository, id, refNode);
      for (const pull of repository.pulls) {
        if (kind === 'PR' && pull.id === wanted)
          return guarded(repository, id, () => (may('pull_requests', repository) ? pullNode(pull) : refused()));
        const thread = kind === 'PRRT' && pull.threads.find(({ number }) => number === wanted);
        if (thread) return guarded(repository, id, () => threadNode(pull, thread));
      }
    }
    return guarded(undefined, id, repositoryNode);
  }

  const affiliated = (repository: Repository): boolean =>
    world.access(token, { ...repository, private: true }) === 'readable';
  return {
    node,
    nodes: ({ ids }: { ids: string[] }) => ids.map((id) => node({ id })),
    viewer: {
      ...actor(token.user),
      repositories: (paging: Paging) => connection(world.repositories.filter(affiliated), repositoryNode, paging),
    },
    repository: ({ owner, name }: { owner: string; name: string }) =>
      guarded(world.findRepository(`${owner}/${name}`), `${owner}/${name}`, repositoryNode),
    search({ query, ...paging }: Paging & { query: string }) {
      const found = search(world, token, query);
      return { ...connection(found.slice(0, 1000), pullNode, paging), issueCount: found.length };
    },
  };
}
