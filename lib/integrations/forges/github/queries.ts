/** Fields that older releases of Enterprise Server lack. */
export const RECENT_FIELDS = ['fullDatabaseId', 'isMinimized', 'rules', 'statusCheckRollup', 'subjectType'] as const;

/**
 * Which optional parts a query includes. They can be turned off because one field that the server does not know, or
 * that the token has no scope for, fails a whole query.
 */
export type Features = Record<'teams' | (typeof RECENT_FIELDS)[number], boolean>;

export const ALL_FEATURES: Features = {
  teams: true,
  fullDatabaseId: true,
  isMinimized: true,
  rules: true,
  statusCheckRollup: true,
  subjectType: true,
};

export type QueryDocument = string | ((features: Features) => string);

const PAGE_INFO = 'pageInfo { hasNextPage endCursor }';
const PAGE = `totalCount ${PAGE_INFO}`;
const ACTOR = '__typename login ... on Node { id } ... on User { name }';
const REPOSITORY = 'id nameWithOwner isArchived';
// The last commit is read from the branch. The `commits` field costs rate-limit points, and a token that may not read
// it is refused the whole pull request.
const HEAD = `headRef { target { ... on Commit {
  committedDate committedViaWeb author { user { id } } committer { user { id } }
} } }`;
const PULL_REF = `id number createdAt updatedAt headRefOid repository { ${REPOSITORY} }`;

const SIZE = 'changedFiles additions deletions';
const THREAD_LINES = 'line originalLine originalStartLine diffSide startDiffSide';

const RULE = `type parameters {
  ... on PullRequestParameters { requiredApprovingReviewCount requireCodeOwnerReview requiredReviewThreadResolution }
  ... on RequiredStatusChecksParameters { requiredStatusChecks { context } }
}`;

// `refUpdateRule` is what a non-admin can see of branch protection. Rulesets are separate.
function baseBranch({ rules }: Features): string {
  return `baseRef {
    id
    refUpdateRule {
      requiredApprovingReviewCount requiresCodeOwnerReviews requiresConversationResolution requiredStatusCheckContexts
    }
    ${rules ? `rules(first: 100) { ${PAGE} nodes { ${RULE} } }` : ''}
  }`;
}

/**
 * The fields for conflicts and CI checks, which GitHub computes on demand and slowly. `idVariable` is the query
 * variable that holds the pull request's id, such as `$m0`. Without it, the query must have a `$number`.
 */
function mergeState({ statusCheckRollup }: Features, idVariable?: string): string {
  const isRequired = `isRequired(${idVariable ? `pullRequestId: ${idVariable}` : 'pullRequestNumber: $number'})`;
  const checks = `statusCheckRollup { state contexts(first: 100) { ${PAGE} nodes {
    ... on CheckRun { name startedAt status conclusion ${isRequired} }
    ... on StatusContext { name: context state ${isRequired} }
  } } }`;
  return `mergeStateStatus mergeable ${statusCheckRollup ? checks : ''}`;
}

function idFields({ fullDatabaseId }: Features): string {
  return `id url ${fullDatabaseId ? 'fullDatabaseId' : ''}`;
}

function commentFields(features: Features): string {
  return `${idFields(features)} body createdAt lastEditedAt author { ${ACTOR} }`;
}

function threadComment(features: Features): string {
  return `${commentFields(features)} isMinimized state pullRequestReview { ${idFields(features)} submittedAt }`;
}

export type List = 'comments' | 'reviews' | 'reviewThreads' | 'reviewRequests' | 'timelineItems';

/** The lists of a pull request. Each can run to further pages. None of a thread's plain fields costs points. */
function lists(
  features: Features,
  withHunks: boolean,
): Record<List, { fields: string; first?: string; filter?: string }> {
  const reviewer = `{ __typename ... on User { id login name } ${features.teams ? '... on Team { combinedSlug }' : ''} }`;
  const requestEventFields = 'createdAt actor { ... on Node { id } }';
  return {
    comments: { fields: `${commentFields(features)} isMinimized` },
    // `latestReviews` is avoided, since it drops a reviewer who was asked again and lets a comment hide an approval.
    reviews: {
      fields: `${commentFields(features)} ${features.isMinimized ? 'isMinimized' : ''} state submittedAt authorCanPushToRepository`,
    },
    reviewThreads: {
      // Each thread that is asked for adds a list of comments to the query's cost, so the caller chooses how many.
      first: '$threads',
      fields: `id path isResolved isOutdated viewerCanReply viewerCanResolve viewerCanUnresolve
        ${THREAD_LINES} ${features.subjectType ? 'subjectType' : ''}
        comments(first: 50) { ${PAGE} nodes {
          ${threadComment(features)} originalCommit { oid } ${withHunks ? 'diffHunk' : ''}
        } }`,
    },
    reviewRequests: { fields: `asCodeOwner requestedReviewer ${reviewer}` },
    timelineItems: {
      filter: `, itemTypes: [
        REVIEW_DISMISSED_EVENT, REVIEW_REQUESTED_EVENT, REVIEW_REQUEST_REMOVED_EVENT, READY_FOR_REVIEW_EVENT
      ]`,
      fields: `... on ReviewDismissedEvent { previousReviewState dismissalMessage review { id } }
        ... on ReviewRequestedEvent { ${requestEventFields} requestedReviewer ${reviewer} }
        ... on ReviewRequestRemovedEvent { ${requestEventFields} removedReviewer: requestedReviewer ${reviewer} }
        ... on ReadyForReviewEvent { readyAt: createdAt }`,
    },
  };
}

// GitHub allows at most ten assignees, so that list needs no paging.
function conversation(features: Features, withHunks = true): string {
  return `${PULL_REF} ${SIZE} title state isDraft locked author { ${ACTOR} } labels(first: 100) { nodes { name } } ${HEAD}
    assignees(first: 10) { nodes { ${ACTOR} } }
    ${baseBranch(features)} reviewDecision
    ${Object.entries(lists(features, withHunks))
      .map(
        ([name, { filter = '', first = 100, fields }]) =>
          `${name}(first: ${first}${filter}) { ${PAGE} nodes { ${fields} } }`,
      )
      .join('\n')}`;
}

export const VIEWER = 'query Viewer { viewer { id login name } }';

function mergeStateFields(features: Features, count: number): string {
  return repeat(count, (n) => `m${n}: node(id: $m${n}) { ... on PullRequest { ${mergeState(features, `$m${n}`)} } }`);
}

/** The states of several merges, as `m0`, `m1`… with variables of the same names. */
export function mergeStates(count: number): QueryDocument {
  return (features) =>
    `query MergeStates(${repeat(count, (n) => `$m${n}: ID!`)}) { ${mergeStateFields(features, count)} }`;
}

/** Conversations, and beside them the states of some merges, as in `mergeStates`. */
export function conversations(mergeCount: number, withHunks: boolean): QueryDocument {
  return (features) => `query Conversations($ids: [ID!]!, $threads: Int! ${repeat(mergeCount, (n) => `$m${n}: ID!`)}) {
    nodes(ids: $ids) { ... on PullRequest { ${conversation(features, withHunks)} } }
    ${mergeStateFields(features, mergeCount)}
  }`;
}

export const CONVERSATION_AT: QueryDocument = (
  features,
) => `query ConversationAt($owner: String!, $name: String!, $number: Int!, $threads: Int!) {
  repository(owner: $owner, name: $name) { pullRequest(number: $number) { ${conversation(features)} ${mergeState(features)} } }
}`;

export const RESOLVED_THREADS = `query ResolvedThreads($ids: [ID!]!) {
  nodes(ids: $ids) { ... on PullRequest { reviewThreads(first: 100) { nodes { isResolved } } } }
}`;

export const THREAD_HUNK = `query ThreadHunk($id: ID!) {
  node(id: $id) { ... on PullRequestReviewThread { ${THREAD_LINES} comments(first: 1) { nodes { diffHunk } } } }
}`;

// Only the rollup's state is asked for, since a fine-grained token is refused the check runs in it.
export const STATS: QueryDocument = ({ statusCheckRollup }) => `query Stats($ids: [ID!]!) {
  nodes(ids: $ids) { ... on PullRequest { ${SIZE} ${statusCheckRollup ? 'statusCheckRollup { state }' : ''} } }
}`;

/** A query for the page after `$after` of one list of the object `$id`. The page is returned as `node.page`. */
function nextPage(name: string, type: string, list: string, filter: string, fields: string): string {
  return `query ${name}($id: ID!, $after: String!) {
    node(id: $id) { ... on ${type} { page: ${list}(first: 100, after: $after${filter}) { ${PAGE} nodes { ${fields} } } } }
  }`;
}

export function nextPageQuery(list: List, withHunks: boolean): QueryDocument {
  return (features) => {
    const { filter = '', fields } = lists(features, withHunks)[list];
    return nextPage('MoreOfConversation', 'PullRequest', list, filter, fields);
  };
}

export const MORE_OF_THREAD: QueryDocument = (features) =>
  nextPage('MoreOfThread', 'PullRequestReviewThread', 'comments', '', threadComment(features));

export const MORE_RULES = nextPage('MoreRules', 'Ref', 'rules', '', RULE);

const NEWEST_OPEN = ', states: OPEN, orderBy: { field: CREATED_AT, direction: DESC }';

export const OPEN_PULLS = `query OpenPulls($ids: [ID!]!) {
  nodes(ids: $ids) {
    ... on Repository {
      ${REPOSITORY} isInOrganization pullRequests(first: 50${NEWEST_OPEN}) { ${PAGE} nodes { ${PULL_REF} } }
    }
  }
}`;

export const MORE_OPEN_PULLS = nextPage('MoreOpenPulls', 'Repository', 'pullRequests', NEWEST_OPEN, PULL_REF);

function repeat(count: number, text: (n: number) => string): string {
  return Array.from({ length: count }, (_, n) => text(n)).join(' ');
}

const LATEST_REVIEWS = 'reviews(last: 30) { nodes { body } }';

/** Several searches in one request, as `s0`, `s1`… with the variables `q0`, `after0`… */
export function searches(withReviews: boolean[]): string {
  return `query Search(${repeat(withReviews.length, (n) => `$q${n}: String!, $after${n}: String`)}) {
    ${repeat(
      withReviews.length,
      (n) => `s${n}: search(type: ISSUE, query: $q${n}, first: 100, after: $after${n}) {
        totalCount: issueCount ${PAGE_INFO} nodes { ... on PullRequest { ${PULL_REF} ${withReviews[n] ? LATEST_REVIEWS : ''} } }
      }`,
    )}
  }`;
}

/** Several repositories in one request, as `r0`, `r1`… with the variables `owner0`, `name0`… */
export function repositoriesByName(count: number): string {
  return `query Repositories(${repeat(count, (n) => `$owner${n}: String!, $name${n}: String!`)}) {
    ${repeat(count, (n) => `r${n}: repository(owner: $owner${n}, name: $name${n}) { ${REPOSITORY} }`)}
  }`;
}

// The target commit is read from the branch, because `baseRefOid` is not updated when the target branch moves on.
export const CHANGE = `query Change($id: ID!) {
  node(id: $id) { ... on PullRequest {
    headRefOid headRefName body changedFiles baseRef { target { oid } } repository { ${REPOSITORY} }
  } }
}`;

/** Several files or folders of a repository in one request, as `o0`, `o1`… with the variables `expression0`… */
function objects(name: string, fields: string): (count: number) => string {
  return (count) => `query ${name}($id: ID!, ${repeat(count, (n) => `$expression${n}: String!`)}) {
    node(id: $id) { ... on Repository {
      ${repeat(count, (n) => `o${n}: object(expression: $expression${n}) { __typename ${fields} }`)}
    } }
  }`;
}

export const blobs = objects('Blobs', '... on Blob { byteSize isTruncated text }');

export const trees = objects('Trees', '... on Tree { entries { name type } }');

export const RECENT_REPOSITORIES = `query RecentRepositories {
  search(type: ISSUE, query: "is:pr involves:@me archived:false sort:updated-desc", first: 100) {
    nodes { ... on PullRequest { repository { ${REPOSITORY} } } }
  }
  viewer {
    repositories(
      first: 10, isFork: false, orderBy: { field: PUSHED_AT, direction: DESC }
      ownerAffiliations: [OWNER, COLLABORATOR, ORGANIZATION_MEMBER], affiliations: [OWNER, COLLABORATOR, ORGANIZATION_MEMBER]
    ) { nodes { ${REPOSITORY} } }
  }
}`;
