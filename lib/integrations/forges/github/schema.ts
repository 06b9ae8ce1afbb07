// The schemas of GitHub's responses. An optional value that cannot be parsed gets a neutral default. A comment's text,
// author and time have no default and fail the parse, since a comment that was left out could be a request or its
// answer.

import * as v from 'valibot';
import { LineNumber, Time } from '@/lib/integrations/forges/common/parsing';

/** An optional value, which becomes `fallback` if it is missing or invalid. */
export function lenient<S extends v.GenericSchema>(schema: S): v.GenericSchema<unknown, v.InferOutput<S> | undefined>;
export function lenient<S extends v.GenericSchema, const D>(
  schema: S,
  fallback: D,
): v.GenericSchema<unknown, v.InferOutput<S> | D>;
export function lenient(schema: v.GenericSchema, fallback?: unknown): v.GenericSchema {
  return v.pipe(
    v.optional(v.unknown(), null),
    v.transform((input) => {
      const parsed = v.safeParse(schema, input);
      return parsed.success ? parsed.output : fallback;
    }),
  );
}

const Flag = lenient(v.boolean(), false);
const OptionalText = lenient(v.string());

export interface Page<T> {
  nodes: T[];
  /** The cursor of the next page. */
  next: string | null;
  /** The length of the whole list, where it was asked for. */
  total?: number;
}

const PageInfo = v.union([
  v.object({ hasNextPage: v.literal(true), endCursor: v.string() }),
  v.object({ hasNextPage: v.literal(false) }),
]);

export function pageOf<S extends v.GenericSchema>(node: S): v.GenericSchema<unknown, Page<v.InferOutput<S>>> {
  return v.pipe(
    v.object({ nodes: v.array(node), pageInfo: lenient(PageInfo), totalCount: lenient(v.number()) }),
    // Without page information, the count has to show that there are no further pages.
    v.check(({ nodes, pageInfo, totalCount = 0 }) => pageInfo !== undefined || totalCount <= nodes.length),
    v.transform(({ nodes, pageInfo, totalCount }) => ({
      nodes,
      total: totalCount,
      next: pageInfo?.hasNextPage ? pageInfo.endCursor : null,
    })),
  );
}

const EMPTY_PAGE: Page<never> = { nodes: [], next: null };

const ActorNode = v.object({
  __typename: OptionalText,
  id: OptionalText,
  login: OptionalText,
  /** A team's `organisation/slug`. */
  combinedSlug: OptionalText,
  /** Present for a user only. */
  name: v.optional(lenient(v.string(), null)),
});
export type ActorNode = v.InferOutput<typeof ActorNode>;

const NamedActor = v.object({ ...ActorNode.entries, login: v.string() });
const IdentifiedActor = v.object({ ...NamedActor.entries, id: v.string() });

export const RepositoryNode = v.object({ id: v.string(), nameWithOwner: v.string(), isArchived: Flag });
export type RepositoryNode = v.InferOutput<typeof RepositoryNode>;

/** Every field is optional, since the caller may already know what the response lacks. */
export const PullRefNode = v.object({
  id: OptionalText,
  number: lenient(v.number()),
  createdAt: lenient(Time),
  updatedAt: lenient(Time),
  headRefOid: OptionalText,
  repository: lenient(RepositoryNode),
});
export type PullRefNode = v.InferOutput<typeof PullRefNode>;

const CommentIds = v.object({
  id: OptionalText,
  /** The id is a string, because it does not fit in 32 bits. */
  fullDatabaseId: OptionalText,
  url: OptionalText,
});
export type CommentIds = v.InferOutput<typeof CommentIds>;

const commentEntries = {
  ...CommentIds.entries,
  author: v.nullable(IdentifiedActor),
  body: v.string(),
  lastEditedAt: lenient(Time, null),
  isMinimized: Flag,
};

export const CommentNode = v.object({
  ...commentEntries,
  createdAt: Time,
  state: OptionalText,
  pullRequestReview: lenient(v.object({ ...CommentIds.entries, submittedAt: lenient(Time, null) })),
  originalCommit: lenient(v.object({ oid: v.string() })),
  diffHunk: OptionalText,
});

export const ReviewNode = v.object({
  ...commentEntries,
  state: lenient(v.picklist(['PENDING', 'COMMENTED', 'APPROVED', 'CHANGES_REQUESTED', 'DISMISSED'])),
  createdAt: lenient(Time),
  submittedAt: lenient(Time, null),
  authorCanPushToRepository: lenient(v.boolean(), true),
});

const DiffSide = v.picklist(['LEFT', 'RIGHT']);

const ThreadLinesNode = v.object({
  subjectType: OptionalText,
  /** Null once the thread is outdated. */
  line: lenient(LineNumber),
  originalLine: lenient(LineNumber),
  originalStartLine: lenient(LineNumber),
  diffSide: lenient(DiffSide, 'RIGHT'),
  startDiffSide: lenient(DiffSide),
});
export type ThreadLinesNode = v.InferOutput<typeof ThreadLinesNode>;

export const ThreadHunkNode = v.object({
  ...ThreadLinesNode.entries,
  comments: pageOf(v.object({ diffHunk: OptionalText })),
});

const SizeNode = v.object({
  changedFiles: lenient(v.number()),
  additions: lenient(v.number()),
  deletions: lenient(v.number()),
});
export type SizeNode = v.InferOutput<typeof SizeNode>;

export const StatsNode = v.object({ ...SizeNode.entries, statusCheckRollup: lenient(v.object({ state: v.string() })) });

export const ThreadNode = v.object({
  ...ThreadLinesNode.entries,
  id: OptionalText,
  viewerCanReply: lenient(v.boolean()),
  viewerCanResolve: lenient(v.boolean()),
  viewerCanUnresolve: lenient(v.boolean()),
  path: lenient(v.string(), null),
  isResolved: Flag,
  isOutdated: Flag,
  comments: pageOf(CommentNode),
});

/** A review request that cannot be parsed may be for a code owner, so it stays in the list as one. */
export const ReviewRequestNode = lenient(v.object({ asCodeOwner: Flag, requestedReviewer: lenient(ActorNode, null) }), {
  asCodeOwner: true,
  requestedReviewer: null,
});

/** A dismissal, a review request or its removal, or leaving draft. */
const TimelineEvent = v.partial(
  v.object({
    readyAt: lenient(Time),
    previousReviewState: OptionalText,
    /** A person who dismisses a review has to say why; a push does not. */
    dismissalMessage: OptionalText,
    review: lenient(v.object({ id: v.string() })),
    createdAt: lenient(Time),
    actor: lenient(v.object({ id: OptionalText })),
    requestedReviewer: lenient(ActorNode, null),
    removedReviewer: lenient(ActorNode, null),
  }),
);
export const EventNode = lenient(TimelineEvent, { requestedReviewer: null } as v.InferOutput<typeof TimelineEvent>);

/** `user` is null for an address that belongs to no account. */
const GitActorNode = lenient(v.object({ user: v.object({ id: v.string() }) }));

const CommitNode = v.object({
  committedDate: Time,
  committedViaWeb: Flag,
  author: GitActorNode,
  committer: GitActorNode,
});

const StrictConversation = v.object({
  ...PullRefNode.entries,
  ...SizeNode.entries,
  title: lenient(v.string(), ''),
  state: OptionalText,
  isDraft: Flag,
  locked: Flag,
  author: v.nullable(IdentifiedActor),
  // The assignees own a pull request that a bot opened, so a request there may be meant for them.
  assignees: pageOf(IdentifiedActor),
  labels: lenient(pageOf(lenient(v.object({ name: v.string() })))),
  headRef: lenient(v.object({ target: CommitNode })),
  reviewDecision: OptionalText,
  comments: pageOf(CommentNode),
  reviews: pageOf(ReviewNode),
  reviewThreads: pageOf(ThreadNode),
  reviewRequests: lenient(pageOf(ReviewRequestNode), EMPTY_PAGE),
  timelineItems: lenient(pageOf(EventNode), EMPTY_PAGE),
});

const RelaxedAuthor = v.nullable(NamedActor);
const RelaxedComment = v.object({ ...CommentNode.entries, author: RelaxedAuthor });
const RelaxedReview = v.object({ ...ReviewNode.entries, author: RelaxedAuthor, body: v.optional(v.string()) });

/**
 * Accepts the response to a query that asked for fewer fields than ours, such as the recorded responses in the tests.
 */
const RelaxedConversation = v.object({
  ...StrictConversation.entries,
  author: RelaxedAuthor,
  assignees: v.optional(pageOf(NamedActor), EMPTY_PAGE),
  comments: pageOf(RelaxedComment),
  reviews: v.pipe(
    pageOf(RelaxedReview),
    // GraphQL returns every field that was asked for, so either all reviews have a body or none has.
    v.check(({ nodes }) => new Set(nodes.map(({ body }) => typeof body)).size < 2),
  ),
  reviewThreads: v.optional(pageOf(v.object({ ...ThreadNode.entries, comments: pageOf(RelaxedComment) })), EMPTY_PAGE),
});
export type ConversationNode = v.InferOutput<typeof RelaxedConversation>;
export type CommentNode = v.InferOutput<typeof RelaxedComment>;
export type ReviewNode = v.InferOutput<typeof RelaxedReview>;

/** A response that has `repository` or `timelineItems` answers the reader's own query, so it is parsed strictly. */
export const ConversationNode: v.GenericSchema<unknown, ConversationNode> = v.lazy((input) =>
  ['repository', 'timelineItems'].some((field) => field in Object(input)) ? StrictConversation : RelaxedConversation,
);

/** A check run has a status and a conclusion, and a commit status has a state. */
const CheckNode = v.object({
  name: v.string(),
  isRequired: v.boolean(),
  startedAt: lenient(Time),
  status: OptionalText,
  conclusion: OptionalText,
  state: OptionalText,
});
export type CheckNode = v.InferOutput<typeof CheckNode>;

export const MergeStateNode = v.object({
  mergeStateStatus: OptionalText,
  mergeable: OptionalText,
  statusCheckRollup: lenient(v.object({ state: OptionalText, contexts: lenient(pageOf(lenient(CheckNode))) })),
});
export type MergeStateNode = v.InferOutput<typeof MergeStateNode>;

const ProtectionNode = v.nullable(
  v.object({
    requiredApprovingReviewCount: lenient(v.number(), 0),
    requiresCodeOwnerReviews: Flag,
    requiresConversationResolution: Flag,
    requiredStatusCheckContexts: lenient(v.array(OptionalText)),
  }),
);

export const RuleNode = v.object({
  type: OptionalText,
  parameters: lenient(
    v.object({
      requiredApprovingReviewCount: lenient(v.number(), 0),
      requireCodeOwnerReview: Flag,
      requiredReviewThreadResolution: Flag,
      requiredStatusChecks: lenient(v.array(v.object({ context: v.string() }))),
    }),
  ),
});

export const BranchNode = v.object({
  id: OptionalText,
  refUpdateRule: ProtectionNode,
  rules: v.optional(pageOf(RuleNode), EMPTY_PAGE),
});
export type BranchNode = v.InferOutput<typeof BranchNode>;

export const ChangeNode = v.object({
  headRefOid: v.string(),
  headRefName: lenient(v.string(), ''),
  body: lenient(v.string(), ''),
  changedFiles: v.number(),
  baseRef: v.object({ target: v.object({ oid: v.string() }) }),
  repository: RepositoryNode,
});

export const Comparison = v.object({ merge_base_commit: v.object({ sha: v.string() }) });

export const DiffEntry = v.object({
  filename: v.string(),
  status: OptionalText,
  previous_filename: OptionalText,
});
export type DiffEntry = v.InferOutput<typeof DiffEntry>;

/** Parses a Git object of any other type as null, such as a folder where a file was expected. */
function objectOtherThan(type: string) {
  return v.pipe(
    v.object({ __typename: v.pipe(v.string(), v.notValue(type)) }),
    v.transform(() => null),
  );
}

/** Null if no file is at the path. A binary file has no text. */
export const BlobNode = v.union([
  v.object({ byteSize: v.number(), isTruncated: v.boolean(), text: v.nullable(v.string()) }),
  objectOtherThan('Blob'),
  v.null(),
]);
export type BlobNode = v.InferOutput<typeof BlobNode>;

/** Null if no folder is at the path. */
export const TreeNode = v.union([
  v.object({ entries: v.array(v.object({ name: v.string(), type: v.string() })) }),
  objectOtherThan('Tree'),
  v.null(),
]);
