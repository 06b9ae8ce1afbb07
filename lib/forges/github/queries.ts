// Only fields that have been in GitHub's schema for years: one unknown field fails a whole query.

const PAGE = 'pageInfo { hasNextPage endCursor }';
const ACTOR = '__typename login ... on Node { id } ... on User { name }';
const REPOSITORY = 'id nameWithOwner';
const PULL_REF = `id number createdAt updatedAt repository { ${REPOSITORY} }`;
const COMMENT = `id fullDatabaseId url body createdAt lastEditedAt isMinimized author { ${ACTOR} }`;
const THREAD_COMMENT = `${COMMENT} state pullRequestReview { id fullDatabaseId submittedAt }`;

/** The lists of a pull request. Each can run to further pages. */
const LISTS = {
  comments: { filter: '', first: 100, fields: COMMENT },
  // Not `latestReviews`, which drops a reviewer who was asked again and lets a comment hide a verdict.
  reviews: { filter: '', first: 100, fields: `${COMMENT} state submittedAt authorCanPushToRepository` },
  reviewThreads: {
    filter: '',
    // Threads are what a query costs: each one asked for is a further list.
    first: 30,
    fields: `id path isResolved comments(first: 50) { ${PAGE} nodes { ${THREAD_COMMENT} } }`,
  },
  // No field of a team is selected, because those need a scope of their own.
  reviewRequests: {
    filter: '',
    first: 100,
    fields: 'asCodeOwner requestedReviewer { __typename ... on User { id login name } }',
  },
  timelineItems: {
    filter: ', itemTypes: [REVIEW_DISMISSED_EVENT]',
    first: 100,
    fields: '... on ReviewDismissedEvent { previousReviewState pullRequestCommit { id } review { id } }',
  },
};
export type List = keyof typeof LISTS;

const CONVERSATION = `${PULL_REF} title state isDraft author { ${ACTOR} }
  baseRefName reviewDecision mergeStateStatus mergeable statusCheckRollup { state }
  ${Object.entries(LISTS)
    .map(([name, { filter, first, fields }]) => `${name}(first: ${first}${filter}) { ${PAGE} nodes { ${fields} } }`)
    .join('\n')}`;

export const VIEWER = 'query Viewer { viewer { id login name } }';

export const CONVERSATIONS = `query Conversations($ids: [ID!]!) {
  nodes(ids: $ids) { ... on PullRequest { ${CONVERSATION} } }
}`;

export const CONVERSATION_AT = `query ConversationAt($owner: String!, $name: String!, $number: Int!) {
  repository(owner: $owner, name: $name) { pullRequest(number: $number) { ${CONVERSATION} } }
}`;

function nextPage(name: string, type: string, list: string, filter: string, fields: string): string {
  return `query ${name}($id: ID!, $after: String!) {
    node(id: $id) { ... on ${type} { page: ${list}(first: 100, after: $after${filter}) { ${PAGE} nodes { ${fields} } } } }
  }`;
}

export function moreOf(list: List): string {
  return nextPage('MoreOfConversation', 'PullRequest', list, LISTS[list].filter, LISTS[list].fields);
}

export const MORE_OF_THREAD = nextPage('MoreOfThread', 'PullRequestReviewThread', 'comments', '', THREAD_COMMENT);

const NEWEST_OPEN = ', states: OPEN, orderBy: { field: CREATED_AT, direction: DESC }';

export const OPEN_PULLS = `query OpenPulls($ids: [ID!]!) {
  nodes(ids: $ids) {
    ... on Repository { ${REPOSITORY} pullRequests(first: 50${NEWEST_OPEN}) { ${PAGE} nodes { ${PULL_REF} } } }
  }
}`;

export const MORE_OPEN_PULLS = nextPage('MoreOpenPulls', 'Repository', 'pullRequests', NEWEST_OPEN, PULL_REF);

function numbered(count: number, text: (n: number) => string): string {
  return Array.from({ length: count }, (_, n) => text(n)).join(' ');
}

/** Several searches in one request, as `s0`, `s1`… with the variables `q0`, `after0`… */
export function searches(count: number): string {
  return `query Search(${numbered(count, (n) => `$q${n}: String!, $after${n}: String`)}) {
    ${numbered(
      count,
      (n) => `s${n}: search(type: ISSUE, query: $q${n}, first: 100, after: $after${n}) {
        issueCount ${PAGE} nodes { ... on PullRequest { ${PULL_REF} } }
      }`,
    )}
  }`;
}

/** Several repositories in one request, as `r0`, `r1`… with the variables `owner0`, `name0`… */
export function repositoriesNamed(count: number): string {
  return `query Repositories(${numbered(count, (n) => `$owner${n}: String!, $name${n}: String!`)}) {
    ${numbered(count, (n) => `r${n}: repository(owner: $owner${n}, name: $name${n}) { ${REPOSITORY} }`)}
  }`;
}

export const RECENT_REPOSITORIES = `query RecentRepositories {
  search(type: ISSUE, query: "is:pr involves:@me archived:false sort:updated-desc", first: 100) {
    nodes { ... on PullRequest { repository { ${REPOSITORY} } } }
  }
  viewer {
    repositories(
      first: 10, isArchived: false, isFork: false, orderBy: { field: PUSHED_AT, direction: DESC }
      ownerAffiliations: [OWNER, COLLABORATOR, ORGANIZATION_MEMBER], affiliations: [OWNER, COLLABORATOR, ORGANIZATION_MEMBER]
    ) { nodes { ${REPOSITORY} } }
  }
}`;

// `refUpdateRule` is what a non-admin can see of branch protection. Rulesets are separate.
export const BRANCH_RULES = `query BranchRules($id: ID!, $branch: String!, $after: String) {
  node(id: $id) { ... on Repository { ref(qualifiedName: $branch) {
    refUpdateRule {
      requiredApprovingReviewCount requiresCodeOwnerReviews requiresConversationResolution requiredStatusCheckContexts
    }
    rules(first: 100, after: $after) { ${PAGE} nodes { type parameters {
      ... on PullRequestParameters { requiredApprovingReviewCount requireCodeOwnerReview requiredReviewThreadResolution }
    } } }
  } } }
}`;
